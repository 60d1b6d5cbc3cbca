// Package known has figures that are only ever shown beside a run's own: other people's, and
// those of the proofs that come with kreski. No run has checked them, and no result depends on them.
package known

import (
	"fmt"

	"kreski/engine/check"
	"kreski/model"
)

// A proof is the outline certificates/NAME.outline, every piece of which is in NAME.journal.
type proof struct {
	name  string
	claim model.Claim
	bound int
}

// proofs has one for each such pair of files, and a test holds it to them.
var proofs = []proof{
	{"5D-cross-82", model.Cross(model.Disjoint5).Claim(), 82},
	{"5T-b36-317", model.BudgetClaim(model.Touching5, 36), 317},
	{"5T-any36-bonus-310", model.Claim{Variant: model.Touching5, Rules: model.Bonus, Budget: 36, AnyStart: true}, 310},
	{"5T-any36-249", model.AnyStartClaim(model.Touching5, 36), 249},
}

// Shipped is a bound that anyone can verify by a replay.
type Shipped struct {
	Bound int `json:"bound"`
	// Claim is the one that was proved, which covers the one that was asked about.
	Claim model.Claim `json:"claim"`
	// Command replays it in a clone of the repository.
	Command string `json:"command"`
}

func (s *Shipped) String() string {
	return fmt.Sprintf("bound %d, on the word of a journal and not checked here; to verify it in kreski's source folder: %s", s.Bound, s.Command)
}

// ShippedFor returns the lowest shipped bound that covers the claim, or nil if there is none
// below the run's own proof, which may be nil.
func ShippedFor(claim model.Claim, own *check.Proof) *Shipped { return lowestOf(proofs, claim, own) }

func lowestOf(proofs []proof, claim model.Claim, own *check.Proof) (best *Shipped) {
	for _, p := range proofs {
		if claim.Within(p.claim) == nil && (own == nil || p.bound < own.Bound()) && (best == nil || p.bound < best.Bound) {
			best = &Shipped{p.bound, p.claim, "kreski replay certificates/" + p.name + ".outline"}
		}
	}
	return best
}
