package lp_test

import (
	"testing"

	"kreski/engine/check"
	"kreski/lp"
	"kreski/model"
)

// The prover knows no game, so it must come upon the record by itself. It takes some minutes.
func BenchmarkATargetOf81EndsWithAGameOf82(b *testing.B) {
	claim := model.Cross(model.Disjoint5).Claim()
	for b.Loop() {
		proof, err := lp.ProveStart(b.Context(), claim, lp.StripOptions{Target: new(81)})
		noError(b, err)
		noError(b, proof.Close())
		game, _ := proof.Game()
		_, err = check.GameIn(game, claim)
		noError(b, err)
		if game.Score() != 82 || proof.Bound() != 82 {
			b.Errorf("it ends with a game of %d lines and a bound of %d", game.Score(), proof.Bound())
		}
	}
}
