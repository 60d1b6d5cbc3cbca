package regionlp

import (
	"context"
	"errors"

	"kreski/certificates"
	"kreski/lp/internal/clp"
)

// Solution is the optimum of a model's linear program, without cuts or splits.
type Solution struct {
	// Feasible is false if no values fit the rows. The numbers are then zero.
	Feasible    bool
	Value       float64
	Dots, Lines []float64
	Proof       *Proof
}

// Solve solves the model's linear program. If the context ends first, it returns
// the context's error and a solution that holds only a weaker proof.
func Solve(ctx context.Context, lib *clp.Library, m *Model) (Solution, error) {
	r := newRelaxation(m)
	solved, l, err := r.solveFolded(ctx, lib)
	if err == nil && ctx.Err() == nil && (solved.Status != clp.Optimal || l.bound > wholePart(solved.Value)) {
		solved, l, err = solveWhole(ctx, lib, m)
	}
	if err != nil {
		return Solution{}, err
	}
	l = better(l, r.counting())
	root := &node{bound: l.bound}
	if root.frame, err = m.frame(l); err != nil {
		return Solution{}, err
	}
	solution := Solution{Proof: m.proof(root, l.bound)}
	switch {
	case solved.Status == clp.Optimal:
		solution.Feasible, solution.Value = true, max(solved.Value, 0)
		for j, x := range solved.Columns {
			solved.Columns[j] = max(0, min(x, 1))
		}
		solution.Dots = solved.Columns[:len(m.Points)]
		solution.Lines = solved.Columns[m.lineColumn(0):m.lineColumn(len(m.Lines))]
	case solved.Status == clp.Infeasible:
	case ctx.Err() != nil:
		return solution, ctx.Err()
	default:
		return Solution{}, errors.New("the Clp solver ran into numerical trouble")
	}
	return solution, nil
}

// solveFolded solves the program with its symmetries taken out, which for a
// large square is many times quicker. Its solution has those symmetries.
func (r *relaxation) solveFolded(ctx context.Context, lib *clp.Library) (clp.Solution, leaf, error) {
	folding, stopped := r.program().Fold(ctx)
	if stopped != nil {
		return clp.Solution{Status: clp.Stopped}, r.counting(), nil //nolint:nilerr // the status says so
	}
	folded, err := lib.Load(folding.Program)
	if err != nil {
		return clp.Solution{}, leaf{}, err
	}
	defer folded.Close()
	solution, err := folded.Solve(ctx, 0)
	if err != nil {
		return clp.Solution{}, leaf{}, err
	}
	solution.Columns, solution.Duals = folding.Unfold(solution.Columns, solution.Duals)
	goal := empty
	if solution.Status == clp.Optimal {
		goal = wholePart(solution.Value)
	}
	return solution, r.roundDuals(solution.Duals, goal), nil
}

// solveWhole also copes with an infeasible program, and with duals that do not round well.
func solveWhole(ctx context.Context, lib *clp.Library, m *Model) (clp.Solution, leaf, error) {
	s, err := newSolver(lib, m)
	if err != nil {
		return clp.Solution{}, leaf{}, err
	}
	defer s.clp.Close()
	solution, l, faithful, err := s.solve(ctx)
	if err == nil && !faithful && ctx.Err() == nil {
		_, l, err = s.solveForProof(ctx) // a cushion changes the value, so only the leaf counts
	}
	return solution, l, err
}

func (m *Model) proof(root *node, bound int) *Proof {
	return &Proof{certificates.Header{Method: certificates.RegionLP, Claim: m.Claim, Bound: max(bound, 0)}, root}
}
