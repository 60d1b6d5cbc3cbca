package breed

import (
	"math/rand/v2"
	"slices"
	"testing"

	"kreski/engine/check"
	"kreski/engine/internal/board"
	"kreski/model"
)

// The search shows only its best games, so this looks at all of them.
func TestEveryPlayoutIsLegalAndFinishedAndAllocatesNothing(t *testing.T) {
	for _, v := range model.Variants() {
		for _, rules := range []model.Rules{model.Standard, model.Bonus} {
			cross := model.Cross(v)
			cross.Rules = rules
			grid, err := board.NewGrid(cross.Claim(), nil, 6)
			if err != nil {
				t.Fatal(err)
			}
			p := newPlayer(grid, 0, rand.NewPCG(1, 2))
			p.complete(nil)
			parent, changes := slices.Clone(p.game), 0
			for range 300 {
				if p.load(parent); !p.mutate(parent, p.random.Below(len(parent))) {
					continue
				}
				if err := check.Game(grid.Game(p.game)); err != nil {
					t.Fatalf("%v %v: %v", v, rules, err)
				}
				if p.scan(); len(p.board.Scan(p.open, 2, min(p.rack+1, v.Length()))) > 0 {
					t.Fatalf("%v %v: a playout left a move", v, rules)
				}
				parent, changes = slices.Clone(p.game), changes+1
			}
			p.load(parent)
			allocations := testing.AllocsPerRun(200, func() { p.mutate(parent, p.random.Below(len(parent))) })
			if changes < 50 || allocations != 0 {
				t.Errorf("%v %v: %d changes, and %v allocations in each", v, rules, changes, allocations)
			}
		}
	}
}
