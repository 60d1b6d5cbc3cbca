package check

import (
	"math/rand/v2"
	"slices"
	"testing"

	"kreski/lp/testdata/endingprover"
	"kreski/model"
)

// mustClose has the prover close a case, and the checker accept its steps.
func (c endingCase) mustClose(t testing.TB, bound int) []int32 {
	t.Helper()
	steps, game, err := endingprover.Close(t.Context(), c.claim, bound, c.dots)
	if err != nil || game != nil {
		t.Fatalf("the prover gives %v and %v for %d lines in %v", game, err, bound, c)
	}
	if err := closeEnding(t.Context(), c.claim, bound, c.dots, steps); err != nil {
		t.Fatalf("%v: the steps %v for %d lines in %v", err, steps, bound, c)
	}
	return steps
}

// mustHoldGame has the prover find a legal member of the claim with more than bound lines.
func (c endingCase) mustHoldGame(t testing.TB, bound int) model.Game {
	t.Helper()
	steps, game, err := endingprover.Close(t.Context(), c.claim, bound, c.dots)
	if err != nil || game == nil {
		t.Fatalf("the prover gives %v and %v for %d lines in %v", steps, err, bound, c)
	}
	if _, err := GameIn(*game, c.claim.Unrestricted()); err != nil || game.Score() <= bound {
		t.Fatalf("a game of %d lines, to beat %d: %v in %v", game.Score(), bound, err, c)
	}
	return *game
}

// mustNotClose searches, with the checker's own rules and random splits, for steps that
// would close a case. There are none, so some leaf must be refused.
func (c endingCase) mustNotClose(t testing.TB, random *rand.Rand, bound int) {
	t.Helper()
	e := must(newEnding(t.Context(), c.claim, bound, c.dots))
	if steps, closed := splitAtRandom(e, e.allDoubts(), random); closed || closeEnding(t.Context(), c.claim, bound, c.dots, steps) == nil {
		t.Fatalf("the steps %v prove a false bound of %d for %v", steps, bound, c)
	}
}

// splitAtRandom returns a whole tree, and whether all its leaves close.
func splitAtRandom(e *ending, s *doubts, random *rand.Rand) (steps []int32, closed bool) {
	_ = e.settle(s)
	for _, tag := range []int32{endingConflict, endingUnplayable} {
		if e.leaf(s, tag) == nil {
			return []int32{tag}, true
		}
	}
	for _, l := range random.Perm(len(e.lines)) {
		if s.in(l) || s.out(l) {
			continue
		}
		with := &doubts{lines: slices.Clone(s.lines)}
		with.putIn(l)
		s.putOut(l)
		first, closed := splitAtRandom(e, with, random)
		second := []int32{endingConflict}
		if closed {
			second, closed = splitAtRandom(e, s, random)
		}
		return slices.Concat([]int32{endingSplit, e.lines[l].name}, first, second), closed
	}
	return []int32{endingConflict + random.Int32N(2)}, false
}
