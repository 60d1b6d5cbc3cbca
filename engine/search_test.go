package engine_test

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"kreski/engine"
	"kreski/engine/check"
	"kreski/model"
)

// search returns a result whose game is legal, and stays in the claim's region.
func search(t *testing.T, claim model.Claim, opts engine.SearchOptions) engine.SearchResult {
	t.Helper()
	found, err := engine.Search(t.Context(), claim, opts)
	if err != nil {
		t.Fatal(err)
	}
	if err := check.Game(found.Game); err != nil {
		t.Fatal(err)
	}
	for _, move := range found.Game.Moves {
		for _, p := range move.Line.Points(claim.Variant) {
			if !claim.Region.Contains(p) {
				t.Fatalf("%v is outside the region", p)
			}
		}
	}
	if claim.AnyStart && len(found.Game.Start) <= claim.Budget {
		claim = model.Layout{Variant: claim.Variant, Rules: claim.Rules, Dots: found.Game.Start}.Claim()
	}
	if claim.Region = nil; !reflect.DeepEqual(found.Game.Claim(), claim) {
		t.Fatalf("the game is one of %v, not %v", found.Game.Claim(), claim)
	}
	return found
}

func TestSearchReachesKnownScores(t *testing.T) {
	if testing.Short() {
		t.Skip("millions of playouts on one thread")
	}
	square := func(rules model.Rules) model.Claim { return layoutOf(model.Touching5, rules, square4).Claim() }
	for _, test := range []struct {
		claim  model.Claim
		target int
	}{
		{square(model.Standard), 31},
		{inBox(square(model.Standard), 8, 8), 20},
		{square(model.Bonus), 36},
		{square(model.Borrow), 39},
		{model.AnyStartClaim(model.Touching5, 16), 35},
		{model.BudgetClaim(model.Disjoint5, 36), 102},
		{model.AnyStartClaim(model.Disjoint5, 36), 102},
		{model.Cross(model.Touching4).Claim(), 62},
		{model.Cross(model.Disjoint4).Claim(), 35},
	} {
		found := search(t, test.claim, engine.SearchOptions{Threads: 1, Target: test.target, Playouts: 2e7})
		if found.Game.Score() != test.target || found.Playouts == 2e7 {
			t.Errorf("got %d lines in %d playouts, want %d", found.Game.Score(), found.Playouts, test.target)
		}
	}
}

func TestSearchRepeatsAndReportsUnderAllRules(t *testing.T) {
	for _, v := range model.Variants() {
		for _, rules := range []model.Rules{model.Standard, model.Bonus, model.Borrow} {
			cross := model.Cross(v)
			cross.Rules = rules
			claim := inBox(cross.Claim(), 20, 19)
			last := 0
			opts := engine.SearchOptions{Threads: 1, Seed: 7, Playouts: 1001}
			first := search(t, claim, opts)
			if again := search(t, claim, opts); !reflect.DeepEqual(first, again) || first.Playouts != 1001 && !first.Optimal {
				t.Errorf("%v %v: %d lines in %d playouts, then %d", v, rules, first.Game.Score(), first.Playouts, again.Game.Score())
			}
			opts.Threads, opts.OnBest = 3, func(game model.Game) {
				if err := check.Game(game); err != nil || game.Score() <= last {
					t.Errorf("%v %v: %d lines after %d: %v", v, rules, game.Score(), last, err)
				}
				last = game.Score()
			}
			found := search(t, claim, opts)
			if found.Game.Score() != last || last == 0 {
				t.Errorf("%v %v: the result has %d lines, and the last report %d", v, rules, found.Game.Score(), last)
			}
			if p, err := engine.Replay(found.Game, claim.Region); rules != model.Borrow && (err != nil || len(p.Moves()) > 0) {
				t.Errorf("%v %v: the game is not finished (%v)", v, rules, err)
			}
		}
	}
}

func TestSearchContinuesFromAGame(t *testing.T) {
	cross := model.Cross(model.Touching5)
	good := search(t, cross.Claim(), engine.SearchOptions{Threads: 1, Playouts: 5000}).Game
	for _, cross.Rules = range []model.Rules{model.Standard, model.Bonus, model.Borrow} {
		if found := search(t, cross.Claim(), engine.SearchOptions{From: &good, Playouts: 10}); found.Game.Score() < good.Score() {
			t.Errorf("%v: %d lines became %d", cross.Rules, good.Score(), found.Game.Score())
		}
	}

	opening := good
	opening.Moves = good.Moves[:30]
	found := search(t, good.Claim(), engine.SearchOptions{From: &opening, KeepMoves: true, Playouts: 2000})
	if found.Game.Score() <= 30 || !reflect.DeepEqual(found.Game.Moves[:30], opening.Moves) {
		t.Errorf("a game of %d lines does not extend the opening", found.Game.Score())
	}
	if found = search(t, good.Claim(), engine.SearchOptions{From: &good, KeepMoves: true}); !found.Optimal || found.Game.Score() != good.Score() {
		t.Errorf("a finished game of %d lines became %d", good.Score(), found.Game.Score())
	}

	for _, claim := range []model.Claim{inBox(good.Claim(), 10, 10), model.Cross(model.Disjoint5).Claim(), model.BudgetClaim(model.Touching5, 20)} {
		if _, err := engine.Search(t.Context(), claim, engine.SearchOptions{From: &good, Playouts: 1}); err == nil {
			t.Errorf("the game was taken as one of %v", claim)
		}
	}
}

func TestSearchIsNeverClippedInSilence(t *testing.T) {
	block := layoutOf(model.Touching4, model.Standard, "###/###/###").Claim()
	// This many dots cannot fit on the first grid.
	if found := search(t, block, engine.SearchOptions{Threads: 1, Target: 3000, Playouts: 1e6}); found.Game.Score() < 3000 {
		t.Errorf("got %d lines (%s)", found.Game.Score(), found.Limit)
	}
	if testing.Short() {
		return
	}
	for _, claim := range []model.Claim{block, model.BudgetClaim(model.Touching4, 9)} {
		if found := search(t, claim, engine.SearchOptions{Threads: 1}); !strings.Contains(found.Limit, "the limit of") {
			t.Errorf("%v: %d lines, and the limit %q", claim.Rules, found.Game.Score(), found.Limit)
		}
	}
}

func TestSearchOfTinyClaims(t *testing.T) {
	for want, claim := range []model.Claim{
		layoutOf(model.Touching5, model.Standard, "#.#").Claim(),
		layoutOf(model.Touching5, model.Standard, "#####").Claim(),
		inBox(model.BudgetClaim(model.Touching5, 36), 9, 1),
	} {
		if found := search(t, claim, engine.SearchOptions{}); !found.Optimal || found.Game.Score() != want {
			t.Errorf("got %d lines, optimal %v, want %d", found.Game.Score(), found.Optimal, want)
		}
	}
	for budget, want := range map[int]int{0: 0, 3: 0, 4: 1} {
		if found := search(t, model.BudgetClaim(model.Touching5, budget), engine.SearchOptions{Threads: 1, Playouts: 1e5}); found.Game.Score() != want {
			t.Errorf("a budget of %d gave %d lines, want %d", budget, found.Game.Score(), want)
		}
	}
}

func TestSearchEndsWithItsContext(t *testing.T) {
	for _, claim := range []model.Claim{model.Cross(model.Touching5).Claim(), model.BudgetClaim(model.Touching5, 36)} {
		ctx, cancel := context.WithCancel(t.Context())
		found, err := engine.Search(ctx, claim, engine.SearchOptions{Progress: func(p engine.SearchProgress) {
			if p.Score > 0 {
				cancel()
			}
		}})
		if err != nil || found.Game.Score() == 0 {
			t.Errorf("got %d lines, %v", found.Game.Score(), err)
		}
	}
}
