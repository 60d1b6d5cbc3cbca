package descent

import (
	"context"
	"math"

	"kreski/certificates"
	"kreski/lp/internal/strip/cases"
	"kreski/lp/internal/strip/lanes/recipe"
)

// Task is what Settle is asked to do with the loaded case.
type Task struct {
	Bound int
	// Above is the table of the nearest numbers step on the way to the case, if any.
	Above *Table
	// Gap is that of the case above.
	Gap float64
}

// Outcome is what has become of a case.
type Outcome struct {
	// Closed says that the script has its leaf. Otherwise Case is what is left.
	Closed bool
	Case   cases.Case
	// Above is the table for the cases below.
	Above *Table
	// Gap is how far a whole descent would be from closing it, in the worth of a line.
	Gap float64
}

// Settle descends, and adds to the script what the numbers then show.
func (s *Solver) Settle(ctx context.Context, task Task, script *Script) Outcome {
	out := Outcome{Case: s.Case, Above: task.Above}
	var excess int64
	excess, out.Gap = s.descend(ctx, task)
	if excess < 0 && s.close(task, script, -excess) {
		out.Closed = true
		return out
	}
	// Few points lose more than a line's worth.
	if excess > fullWorth || !s.worthFixing(task.Bound) {
		return out
	}
	base, kind := s.chooseBase(task, script)
	const leastExcess = 300
	if !s.round(base, fixUnit*affordable(max(excess, leastExcess))) {
		return out
	}
	for round := 0; ; round++ {
		excess := s.exactTotal(true) - s.ceiling(task.Bound)
		probes := s.probes(out.Case, excess)
		if excess >= 0 && len(probes) == 0 {
			return out
		}
		if round == 0 {
			s.head.Base, out.Above = kind, s.table
			script.numbers(s.head, s.changes, s.table)
		}
		if out.Closed = excess < 0; out.Closed {
			script.Add(certificates.TagBound)
			return out
		}
		script.fix(probes)
		before := out.Case.AllMarks()
		out.Case = out.Case.Fix(probes)
		// The same numbers may fix more, now that these are fixed.
		const worthAnotherRound = 3
		if out.Case.Counted(task.Bound) || len(probes) < worthAnotherRound {
			return out
		}
		s.markExact(before, out.Case.Marks)
	}
}

// close rounds as coarsely as the slack allows, and writes the leaf.
func (s *Solver) close(task Task, script *Script, slack int64) bool {
	base, kind := s.chooseBase(task, script)
	for unit := leafUnit * affordable(min(slack, 1<<20)) / math.Sqrt(float64(len(s.places))); ; unit *= 0.6 {
		if s.round(base, unit) && s.exactTotal(false) < s.ceiling(task.Bound) {
			s.head.Base = kind
			script.numbers(s.head, s.changes, s.table)
			script.Add(certificates.TagBound)
			return true
		}
		if unit < 1 {
			return false
		}
	}
}

// affordable grows as the unit does whose rounding costs so much: a little less than in proportion.
func affordable(cost int64) float64 { return math.Pow(float64(cost), 0.8) }

// chooseBase picks the nearer table to code against, and makes ready the next.
func (s *Solver) chooseBase(task Task, script *Script) (*Table, certificates.Base) {
	s.table = s.newTable()
	fits := func(t *Table) bool { return t != nil && t.size == s.Size }
	switch above, previous := task.Above, script.previous; {
	case fits(previous) && (!fits(above) || above == previous || s.distance(previous) < s.distance(above)):
		return previous, certificates.BasePrevious
	case fits(above):
		return above, certificates.BaseAbove
	}
	return s.newTable(), certificates.BaseZero
}

// worthFixing reports whether enough points would be fixed to pay for a numbers step.
func (s *Solver) worthFixing(bound int) bool {
	excess := s.look(true) - s.ceiling(bound)
	return float64(len(s.probes(s.Case, excess+excess/8))) >= min(s.leastFixed, s.leastPart*float64(len(s.live[recipe.Dots])))
}

// probes lists the sides of open points that lose more than the excess.
func (s *Solver) probes(c cases.Case, excess int64) (probes []certificates.Turn) {
	marks := c.AllMarks()
	for _, r := range s.live[recipe.Dots] {
		for side, loss := range s.losses[r] {
			if int64(loss) > excess && marks[s.cells[r]] == certificates.Open {
				probes = append(probes, certificates.Turn{Point: s.Point(int(s.cells[r])), Side: side})
				break
			}
		}
	}
	return probes
}

// markExact tells the exact walks of the points that have been fixed.
func (s *Solver) markExact(before, after []certificates.Mark) {
	for _, r := range s.live[recipe.Dots] {
		mark := after[s.cells[r]]
		if mark == before[s.cells[r]] {
			continue
		}
		for _, slot := range recipe.Shares[recipe.Dots] {
			if share := &s.exact[r][slot]; mark == certificates.Present {
				s.settled, *share = s.settled+int64(*share), recipe.Always
			} else {
				*share = recipe.Never
			}
		}
	}
}
