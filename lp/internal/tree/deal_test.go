package tree

import (
	"testing"

	"kreski/certificates"
	"kreski/model"
)

func TestADealCoversTheClaimOnce(t *testing.T) {
	oneCase := model.BudgetClaim(model.Touching5, 36)
	oneCase.Case = &model.Case{Width: 30, Height: 28, Hi: [4]int{27, 27, 27, 27}}
	claims := []model.Claim{oneCase, model.BudgetClaim(model.Disjoint5, 36)}
	for _, budget := range []int{0, 1, 8, 36, certificates.MaxStripBudget} {
		claims = append(claims, model.BudgetClaim(model.Touching5, budget))
	}
	for _, claim := range claims {
		for _, run := range [][2]int{{0, 1}, {0, 300}, {400, 7}, {1 << 30, 16}} {
			expectCover(t, claim, run[0], run[1])
		}
	}
	if !testing.Short() {
		expectCover(t, model.BudgetClaim(model.Touching5, 36), 350, 10_000)
	}
}

func expectCover(t *testing.T, claim model.Claim, target, count int) {
	t.Helper()
	hands, _ := Deal(claim, target, count)
	var cover certificates.Cover
	for _, hand := range hands {
		for _, c := range hand {
			if err := cover.Close(c.Box, c.Path); err != nil {
				t.Fatalf("budget %d, target %d, %d shards: %v", claim.Budget, target, count, err)
			}
		}
	}
	if err := coversRoots(claim, &cover); err != nil || len(hands) != count {
		t.Errorf("budget %d, target %d, %d shards: %d hands, %v", claim.Budget, target, count, len(hands), err)
	}
}

func TestAHardBoxSpansShards(t *testing.T) {
	hands, fingerprint := Deal(model.BudgetClaim(model.Touching5, 36), 430, 16)
	holders, most := map[certificates.Box]map[int]bool{}, 0
	for shard, hand := range hands {
		for _, c := range hand {
			if holders[c.Box] == nil {
				holders[c.Box] = map[int]bool{}
			}
			holders[c.Box][shard] = true
			most = max(most, len(holders[c.Box]))
		}
	}
	if most < 8 {
		t.Errorf("no box is in more than %d shards", most)
	}
	if _, other := Deal(model.BudgetClaim(model.Touching5, 36), 430, 17); other == fingerprint {
		t.Error("two deals have one fingerprint")
	}
}
