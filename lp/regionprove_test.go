package lp_test

import (
	"bytes"
	"context"
	"testing"

	"kreski/engine"
	"kreski/engine/check"
	"kreski/lp"
	"kreski/model"
)

func proveRegion(ctx context.Context, t testing.TB, claim model.Claim, opts lp.RegionOptions) (lp.RegionResult, int) {
	t.Helper()
	needClp(t)
	result, err := lp.ProveRegion(ctx, claim, opts)
	if err != nil {
		t.Fatal(err)
	}
	if game := result.Game; game != nil {
		if err := check.Game(*game); err != nil {
			t.Fatalf("the game is illegal: %v", err)
		}
		for _, move := range game.Moves {
			for _, p := range move.Line.Points(claim.Variant) {
				if !claim.Region.Contains(p) {
					t.Fatalf("the game leaves the region at %v", p)
				}
			}
		}
	}
	return result, verifiedRegionBound(t, claim, result.Proof)
}

func TestRegionsAreSolved(t *testing.T) {
	for name, c := range map[string]struct {
		claim model.Claim
		best  int
	}{
		"square4 in 8x8":       {startInRegion("square4", model.Touching5, model.Standard, 8), 20},
		"4D cross, huge duals": {startInRegion("cross", model.Disjoint4, model.Standard, 9), 28},
	} {
		result, bound := proveRegion(t.Context(), t, c.claim, lp.RegionOptions{Threads: 3})
		if bound != c.best || result.Stop != lp.RegionSolved || result.Game.Score() != c.best {
			t.Errorf("%s: proved %d, want %d; %s", name, bound, c.best, result.Stop)
		}
	}
}

// A game fills this region, so no search can improve on the linear program's 64.
func TestTheCrossFillsItsOwnBox(t *testing.T) {
	if testing.Short() {
		t.Skip("the search is slow under the race detector")
	}
	claim := startInRegion("cross", model.Touching5, model.Standard, 10)
	found, err := engine.Search(t.Context(), claim, engine.SearchOptions{Threads: 1, Seed: 1, Target: 64, Playouts: 2_000_000})
	if err != nil || check.Game(found.Game) != nil || found.Game.Score() != 64 {
		t.Fatalf("found %d lines, %v", found.Game.Score(), err)
	}
	if result, bound := proveRegion(t.Context(), t, claim, lp.RegionOptions{Lower: 64}); bound != 64 || result.Stop != lp.RegionSolved {
		t.Errorf("proved %d; %s", bound, result.Stop)
	}
}

func TestRegionSearchStops(t *testing.T) {
	claim := startInRegion("square4", model.Touching5, model.Standard, 8)
	for _, c := range []struct {
		opts  lp.RegionOptions
		bound int
		stop  lp.RegionStop
	}{
		{lp.RegionOptions{Target: 24}, 24, lp.RegionTargetReached},
		{lp.RegionOptions{Target: 22, Lower: 24}, 24, lp.RegionSolved},
		{lp.RegionOptions{MemoryLimit: 1}, 26, lp.RegionOutOfMemory},
	} {
		// A last split can overshoot.
		if result, bound := proveRegion(t.Context(), t, claim, c.opts); bound > c.bound || bound < c.bound-1 || result.Stop != c.stop {
			t.Errorf("%+v: proved %d; %s", c.opts, bound, result.Stop)
		}
	}
}

func TestRegionSearchHasAProofAtEveryStep(t *testing.T) {
	claim := startInRegion("square4", model.Touching5, model.Standard, 8)
	for _, steps := range []int{0, 1, 2, 5, 12} {
		ctx, cancel := context.WithCancel(t.Context())
		if steps == 0 {
			cancel()
		}
		var reports []lp.RegionProgress
		result, bound := proveRegion(ctx, t, claim, lp.RegionOptions{Threads: 2, Progress: func(p lp.RegionProgress) {
			if reports = append(reports, p); len(reports) == steps {
				cancel()
			}
		}})
		cancel()
		if result.Stop != lp.RegionInterrupted || bound != reports[len(reports)-1].Bound {
			t.Errorf("after %d steps: proved %d with the reports %v; %s", steps, bound, reports, result.Stop)
		}
		for i := 1; i < len(reports); i++ {
			if reports[i].Bound > reports[i-1].Bound {
				t.Errorf("the bound rose: %v", reports)
			}
		}
	}
}

func TestOneThreadRepeatsARegionProof(t *testing.T) {
	claim, opts := startInRegion("square4", model.Disjoint5, model.Standard, 8), lp.RegionOptions{Threads: 1, Target: 22}
	first, _ := proveRegion(t.Context(), t, claim, opts)
	second, _ := proveRegion(t.Context(), t, claim, opts)
	if !bytes.Equal(regionCertificate(t, first.Proof), regionCertificate(t, second.Proof)) {
		t.Error("the certificates differ")
	}
}

func BenchmarkProveRegion(b *testing.B) {
	claim := startInRegion("square4", model.Touching5, model.Standard, 8)
	for b.Loop() {
		proveRegion(b.Context(), b, claim, lp.RegionOptions{Threads: 1})
	}
}
