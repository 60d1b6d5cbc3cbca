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
	s, err := newSolver(lib, m)
	if err != nil {
		return Solution{}, err
	}
	defer s.clp.Close()
	solved, l, faithful, err := s.solve(ctx)
	if err == nil && !faithful && ctx.Err() == nil {
		_, l, err = s.solveForProof(ctx)
	}
	if err != nil {
		return Solution{}, err
	}
	if counted := s.counting(); counted.bound < l.bound {
		l = counted
	}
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

func (m *Model) proof(root *node, bound int) *Proof {
	return &Proof{certificates.Header{Method: certificates.RegionLP, Claim: m.Claim, Bound: max(bound, 0)}, root}
}
