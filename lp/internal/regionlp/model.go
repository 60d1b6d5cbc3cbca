// Package regionlp builds the linear program of a region, and proves bounds from
// it by branch and bound. docs/regions.md gives the model and the order of its
// columns and rows, on which certificates depend.
package regionlp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"kreski/lp/internal/program"
	"kreski/model"
)

// Model is the linear program of a claim with a region. Its columns are the
// points, then the lines, then under standard rules the lines' claims.
type Model struct {
	Claim   model.Claim
	Points  []model.Point
	Lines   []model.Line
	Program *program.Program

	isStart []bool  // by point
	covers  [][]int // by line: its points
	moves   []move  // the claims, in the order of their columns
	movesTo [][]int // by point: the moves that add its dot
	// essential lists the rows that the others do not imply. Only they go to the solver.
	essential []int
	overlaps  int // the number of overlap rows, which come first
}

// A move is a line together with the dot that it claims.
type move struct {
	column, line, dot int
	needs             []int // the line's other points that are not in the start
}

// NewModel builds the program.
func NewModel(claim model.Claim) (*Model, error) {
	if claim.Region == nil {
		return nil, errors.New("a linear program needs a region")
	}
	if err := claim.Validate(); err != nil {
		return nil, err
	}
	m := &Model{Claim: claim, Points: claim.Region.Points(), Program: &program.Program{Name: "kreski", Objective: "lines"}}
	if len(m.Points) == 0 {
		return nil, errors.New("the region has no points")
	}
	index := m.addPoints()
	m.addLines(index)
	m.addOverlapRows()
	m.addBudgetRow()
	if claim.Rules == model.Standard {
		m.addClaims()
	}
	return m, nil
}

func (m *Model) lineColumn(line int) int { return len(m.Points) + line }

func (m *Model) addPoints() map[model.Point]int {
	index := make(map[model.Point]int, len(m.Points))
	for _, p := range m.Points {
		index[p] = m.Program.AddColumn(program.Column{Name: "dot_" + pointName(p), Upper: 1})
	}
	m.isStart = make([]bool, len(m.Points))
	for _, p := range m.Claim.Start {
		m.isStart[index[p]] = true
		m.Program.Columns[index[p]].Lower = 1
	}
	return index
}

func (m *Model) addLines(index map[model.Point]int) {
	outside := func(p model.Point) bool { return !m.Claim.Region.Contains(p) }
	for _, from := range m.Points {
		for d := range model.Directions {
			line := model.Line{From: from, Dir: d}
			points := line.Points(m.Claim.Variant)
			if slices.ContainsFunc(points, outside) {
				continue
			}
			covered := make([]int, len(points))
			for k, p := range points {
				covered[k] = index[p]
			}
			m.Lines, m.covers = append(m.Lines, line), append(m.covers, covered)
			m.Program.AddColumn(program.Column{Name: "line_" + lineName(line), Upper: 1, Objective: 1})
		}
	}
}

func (m *Model) addOverlapRows() {
	column := make(map[model.Line]int, len(m.Lines))
	for l, line := range m.Lines {
		column[line] = m.lineColumn(l)
	}
	last := m.Claim.Variant.Length() - 1
	for i, p := range m.Points {
		for d := range model.Directions {
			// through lists the lines on which p has a place from lo to hi.
			through := func(lo, hi int) (terms []program.Term) {
				for k := hi; k >= lo; k-- {
					if j, fits := column[model.Line{From: p.Step(d, -k), Dir: d}]; fits {
						terms = append(terms, program.Term{Column: j, Coefficient: 1})
					}
				}
				return terms
			}
			add := func(kind string, lines []program.Term, essential bool) {
				if len(lines) > 0 {
					name := kind + "_" + lineName(model.Line{From: p, Dir: d})
					m.addRow(name, append(lines, program.Term{Column: i, Coefficient: -1}), program.AtMost, 0, essential)
				}
			}
			if !m.Claim.Variant.Touching() {
				add("through", through(0, last), true)
				continue
			}
			// The two rows differ only in a line that ends here and one that begins here.
			ends, begins := through(last, last) != nil, through(0, 0) != nil
			add("behind", through(1, last), ends || !begins)
			add("ahead", through(0, last-1), begins)
		}
	}
	m.overlaps = len(m.Program.Rows)
}

func (m *Model) addBudgetRow() {
	var terms []program.Term
	for i := range m.Points {
		terms = append(terms, program.Term{Column: i, Coefficient: 1})
	}
	for l := range m.Lines {
		terms = append(terms, program.Term{Column: m.lineColumn(l), Coefficient: -1})
	}
	standard := m.Claim.Rules == model.Standard
	relation := program.AtMost
	if standard || m.Claim.ExactBudget {
		relation = program.Equal
	}
	// The claims' rows, if there are any, add up to this one.
	implied := standard && len(m.Points) > len(m.Claim.Start)
	m.addRow("budget", terms, relation, float64(m.Claim.Budget), !implied)
}

func (m *Model) addClaims() {
	m.movesTo = make([][]int, len(m.Points))
	for l, line := range m.Lines {
		fresh := slices.DeleteFunc(slices.Clone(m.covers[l]), func(p int) bool { return m.isStart[p] })
		var terms []program.Term
		for k, p := range fresh {
			j := m.Program.AddColumn(program.Column{Name: "claim_" + lineName(line) + "_on_" + pointName(m.Points[p]), Upper: 1})
			m.movesTo[p] = append(m.movesTo[p], len(m.moves))
			m.moves = append(m.moves, move{column: j, line: l, dot: p, needs: slices.Concat(fresh[:k], fresh[k+1:])})
			terms = append(terms, program.Term{Column: j, Coefficient: 1})
		}
		m.addRow("claims_"+lineName(line), append(terms, program.Term{Column: m.lineColumn(l), Coefficient: -1}), program.Equal, 0, true)
	}
	for i, p := range m.Points {
		if m.isStart[i] {
			continue
		}
		var terms []program.Term
		for _, k := range m.movesTo[i] {
			terms = append(terms, program.Term{Column: m.moves[k].column, Coefficient: 1})
		}
		m.addRow("claimed_"+pointName(p), append(terms, program.Term{Column: i, Coefficient: -1}), program.Equal, 0, true)
	}
}

func (m *Model) addRow(name string, terms []program.Term, relation program.Relation, limit float64, essential bool) {
	if essential {
		m.essential = append(m.essential, len(m.Program.Rows))
	}
	m.Program.AddRow(name, terms, relation, limit)
}

// pointName spells a minus sign as m, which solvers accept in a name.
func pointName(p model.Point) string {
	return strings.ReplaceAll(fmt.Sprintf("%d_%d", p.X, p.Y), "-", "m")
}

func lineName(l model.Line) string { return l.Dir.String()[:1] + "_" + pointName(l.From) }
