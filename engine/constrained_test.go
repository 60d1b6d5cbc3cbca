package engine_test

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"kreski/engine"
	"kreski/engine/check"
	"kreski/engine/starts"
	"kreski/model"
)

func dotsOf(rows string) []model.Point { return layoutOf(model.Touching5, model.Standard, rows).Dots }

func TestEveryGameMeetsTheConstraints(t *testing.T) {
	for i, c := range []starts.Constraints{
		{Width: 6, Height: 4},
		{Keep: dotsOf("/..#.#/...#")},
		{Symmetry: starts.Mirror, Width: 5, Height: 6},
		{Symmetry: starts.Diagonal, Keep: dotsOf("###")},
		{Symmetry: starts.HalfTurn},
		{Symmetry: starts.QuarterTurn},
		{Symmetry: starts.TwoMirrors, Width: 6, Height: 6, Keep: dotsOf("#..#")},
		{Symmetry: starts.TwoDiagonals},
		{Symmetry: starts.Full, Width: 6, Height: 6},
	} {
		claim := model.AnyStartClaim([]model.Variant{model.Touching5, model.Disjoint5}[i%2], 16)
		if i%3 == 2 {
			claim.Rules = model.Bonus
		}
		meets := func(game model.Game) {
			shift, err := c.Fit(game.Start, 16)
			if _, illegal := check.GameIn(game, claim); err != nil || illegal != nil || shift != (model.Point{}) {
				t.Errorf("%v: %v, %v, after a shift of %v", c, err, illegal, shift)
			}
		}
		found := search(t, claim, engine.SearchOptions{Threads: 2, Playouts: 10_000, Start: c, OnBest: meets})
		if meets(found.Game); found.Game.Score() < 8 || found.Playouts != 10_000 {
			t.Errorf("%v: %d lines in %d playouts", c, found.Game.Score(), found.Playouts)
		}
	}
}

func TestAConstrainedSearchRepeatsAndGoesOn(t *testing.T) {
	claim := model.AnyStartClaim(model.Touching5, 16)
	opts := engine.SearchOptions{Threads: 1, Seed: 1, Playouts: 1000, Start: starts.Constraints{Symmetry: starts.HalfTurn}}
	first := search(t, claim, opts).Game
	if !reflect.DeepEqual(search(t, claim, opts).Game, first) {
		t.Error("the same seed gives another game")
	}
	// The kept dots are in the start, though not at these coordinates.
	far := model.Point{X: 40, Y: -7}
	opts.From, opts.Start.Keep = &first, []model.Point{first.Start[0].Add(far), first.Start[9].Add(far)}
	opts.Playouts, opts.Target = 1e6, first.Score()+1
	better := search(t, claim, opts).Game
	if shift, err := opts.Start.Fit(better.Start, 16); better.Score() <= first.Score() || err != nil || shift != (model.Point{}) {
		t.Errorf("%d lines after %d, with a shift of %v: %v", better.Score(), first.Score(), shift, err)
	}
	opts.Start = starts.Constraints{Width: 16, Height: 1}
	if _, err := engine.Search(t.Context(), claim, opts); !strings.Contains(fmt.Sprint(err), "does not fit in 16 x 1") {
		t.Errorf("got %v", err)
	}
}

// The square has the 31 lines that exhaustion gives it, and a family without a move ends the search.
func TestSmallFamiliesOfStarts(t *testing.T) {
	for _, test := range []struct{ dots, side, want int }{{16, 4, 31}, {8, 3, 0}} {
		c := starts.Constraints{Symmetry: starts.Full, Width: test.side, Height: test.side}
		found := search(t, model.AnyStartClaim(model.Touching5, test.dots), engine.SearchOptions{Threads: 1, Playouts: 1e7, Target: 31, Start: c})
		if found.Game.Score() != test.want || len(found.Game.Start) != test.dots || found.Playouts == 1e7 {
			t.Errorf("%+v: %d lines from %d dots, in %d playouts", test, found.Game.Score(), len(found.Game.Start), found.Playouts)
		}
	}
}

// Each run ends at its target, or after ten minutes of two cores. It has one thread, so its seed repeats it.
func BenchmarkConstrainedSearch(b *testing.B) {
	for _, test := range []struct {
		start  starts.Constraints
		target int
	}{
		{starts.Constraints{Symmetry: starts.Full, Width: 10, Height: 10}, 170},
		{starts.Constraints{Symmetry: starts.HalfTurn}, 183},
	} {
		for seed := uint64(1); seed <= 3; seed++ {
			b.Run(fmt.Sprintf("%v/seed%d", test.start.Symmetry, seed), func(b *testing.B) {
				claim := model.AnyStartClaim(model.Touching5, 36)
				for b.Loop() {
					ctx, cancel := context.WithTimeout(b.Context(), 20*time.Minute)
					found, err := engine.Search(ctx, claim, engine.SearchOptions{Threads: 1, Seed: seed, Target: test.target, Start: test.start})
					cancel()
					if _, illegal := check.GameIn(found.Game, claim); err != nil || illegal != nil {
						b.Fatal(err, illegal)
					}
					b.ReportMetric(float64(found.Game.Score()), "lines")
					b.ReportMetric(float64(found.Playouts), "playouts")
				}
			})
		}
	}
}
