package assess_test

import (
	"testing"

	"kreski/engine"
	"kreski/lp"
	"kreski/model"
)

func TestProversOfOneStartRefuseAnyStart(t *testing.T) {
	claim := model.AnyStartClaim(model.Touching5, 16)
	if _, err := engine.Solve(t.Context(), claim, engine.SolveOptions{}); err == nil {
		t.Error("the empty start was exhausted in its place")
	}
	if _, err := engine.EstimatePositions(t.Context(), claim); err == nil {
		t.Error("the empty start was estimated in its place")
	}
	claim.Region, _ = model.Octagon(6, 6, [4]int{})
	if _, err := lp.ProveRegion(t.Context(), claim, lp.RegionOptions{}); err == nil {
		t.Error("a region's program took it")
	}
}
