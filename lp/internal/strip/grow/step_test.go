package grow

import (
	"slices"
	"testing"

	"kreski/certificates"
	"kreski/lp/internal/strip/cases"
	"kreski/model"
)

// closesByNumbers grows the tree of a case without endings, and reports whether every leaf closes.
func closesByNumbers(t *testing.T, c cases.Case, bound int) bool {
	t.Helper()
	s := newStepper(bound)
	for stack := []node{{Case: c, gap: unknownGap}}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		s.script.Begin(n.TreeCase)
		if n.Room() <= bound {
			continue
		}
		hadOpen := slices.Contains(n.AllMarks(), certificates.Open)
		closed, err := s.solve(t.Context(), &n)
		switch {
		case err != nil:
			t.Fatal(err)
		case closed || n.Room() <= bound:
		case slices.Contains(n.AllMarks(), certificates.Open):
			stack = append(stack, s.split(n)...)
		case hadOpen:
			stack = append(stack, n) // its last points have just been fixed
		default:
			return false
		}
	}
	return true
}

// Michalewski, Nagórko and Pawlewicz (2016) give 85 for the extents 4, 3, 1, 1 going round, if order is ignored.
func TestWithoutOrderTheHardestCaseOf5DHas85(t *testing.T) {
	if testing.Short() {
		t.Skip("grows two trees of a thousand leaves")
	}
	e := certificates.Extents{4, 1, 3, 1}
	c := cases.NewProblem(model.Cross(model.Disjoint5).Claim()).Read(certificates.TreeCase{Kind: certificates.ExtentsCase, Lo: e, Hi: e, Symmetries: 1})
	if at85, at84 := closesByNumbers(t, c, 85), closesByNumbers(t, c, 84); !at85 || at84 {
		t.Errorf("it closes at 85: %v, and at 84: %v", at85, at84)
	}
}
