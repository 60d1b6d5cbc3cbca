package assess

import (
	"errors"
	"fmt"
	"io"

	"kreski/engine/check"
	"kreski/model"
)

// Source says where an end of the interval came from.
type Source string

// The sources.
const (
	Found  Source = "found"
	Given  Source = "given"
	Cached Source = "cache"
)

// Result is an interval for the most lines in a claim. Both ends have passed the checker.
type Result struct {
	Claim model.Claim
	// Game is the lower end. It is nil only for a claim with a case or an exact
	// budget, to which no search can keep.
	Game *model.Game
	// Proof is the upper end, or nil if there is none. It covers Claim, and its own
	// claim may be wider.
	Proof                   *check.Proof
	GameSource, ProofSource Source
	// Stop says why there is no proof, or none within the target. Otherwise it is empty.
	Stop string

	certificate *certificate
}

// Lower is the score of the game.
func (r *Result) Lower() int {
	if r.Game == nil {
		return 0
	}
	return r.Game.Score()
}

// Solved reports whether the ends meet.
func (r *Result) Solved() bool { return r.Game != nil && r.Proof != nil && r.Lower() == r.Proof.Bound }

// String words the interval, as in "31 <= best <= 31 (solved)". A restriction is
// part of the middle term, so that no number can be quoted without it.
func (r *Result) String() string {
	text, solved := "best", " (solved)"
	switch {
	case r.Claim.Case != nil:
		text = "best in this case"
	case r.Claim.Region != nil:
		text, solved = "best in this region", " (solved for this region only)"
	}
	if r.Claim.ExactBudget {
		text += " at this exact budget"
	}
	if r.Game != nil {
		text = fmt.Sprintf("%d <= %s", r.Lower(), text)
	}
	if r.Proof != nil {
		text = fmt.Sprintf("%s <= %d", text, r.Proof.Bound)
	}
	if r.Solved() {
		text += solved
	}
	return text
}

// CertificatePath is the file that a given or cached proof was read from. It is
// empty for a proof that this run found.
func (r *Result) CertificatePath() string {
	if r.certificate == nil {
		return ""
	}
	return r.certificate.path
}

// WriteCertificate writes the very bytes that the checker accepted.
func (r *Result) WriteCertificate(w io.Writer) error {
	if r.certificate == nil {
		return errors.New("the result holds no certificate")
	}
	return r.certificate.copyTo(w)
}

// Close frees the certificate. The fields stay valid.
func (r *Result) Close() error {
	held := r.certificate
	r.certificate = nil
	return held.close()
}
