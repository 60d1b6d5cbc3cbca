package play

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"

	"kreski/certificates"
	"kreski/cmd/kreski/internal/anyfile"
	"kreski/engine/assess"
	"kreski/engine/check"
	"kreski/engine/keep"
	"kreski/model"
)

// interval is an assessment so far. Both ends have passed the checker.
type interval struct {
	Lower int  `json:"lower"`
	Upper *int `json:"upper"`
	// Text words the work in hand, or at the end how it went.
	Text string `json:"text"`

	// The others are there once the assessment is over.

	// Best is the game at the lower end, or as much of it as the page holds.
	Best *sheet `json:"best,omitempty"`
	// Capped says that the lower end is only the most moves that a game may have here.
	Capped bool                `json:"capped,omitempty"`
	Method certificates.Method `json:"method,omitempty"`
	// AnyDots, if not 0, says that the proof does not look at the start: it holds for every start of so many dots.
	AnyDots int `json:"anyDots,omitempty"`
}

// assess bounds the games from a sheet's start, or the drawings within its budget.
func (s *server) assess(w http.ResponseWriter, r *http.Request) error {
	req, game, err := read(r)
	if err != nil {
		return err
	}
	opts := assess.Options{Threads: s.threads, CacheDir: s.cacheDir}
	for _, known := range append(req.Games, req.Sheet) {
		// A drawing that is over its budget is no lower end, and no reason to refuse.
		if g, err := known.game(); err == nil && g.Score() > 0 && check.Game(anyfile.Proper(g)) == nil {
			opts.Games = append(opts.Games, anyfile.Proper(g))
		}
	}
	return run(w, r, &s.running, req, func(ctx context.Context, publish func(interval)) (interval, error) {
		opts.Progress = func(p assess.Progress) { publish(interval{Lower: p.Lower, Upper: p.Upper, Text: activity(p)}) }
		result, err := assess.Bound(ctx, game.Claim(), opts)
		if result == nil {
			return interval{}, err
		}
		return ends(game, result, errors.Join(err, result.Close())), nil
	})
}

func activity(p assess.Progress) string {
	switch {
	case p.Stage == assess.Checking:
		return "Checking a proof."
	case p.Stage == assess.Proving && p.Upper != nil:
		return "Working on a tighter proof."
	case p.Stage == assess.Proving:
		return "Working on a proof."
	}
	return "Looking for a longer game."
}

// ends returns the interval of an assessment that is over, whether or not it met with trouble.
func ends(start model.Game, result *assess.Result, trouble error) interval {
	final := interval{Lower: result.Lower(), Capped: result.Lower() >= model.MaxMoves}
	if result.Lower() > 0 {
		final.Best = new(inPlaceOf(start, *result.Game))
	}
	if proof := result.Proof; proof != nil {
		final.Upper, final.Method = &proof.Bound, proof.Method
		if result.Claim.HasStart() && !proof.Claim.HasStart() {
			final.AnyDots = proof.Claim.Budget
		}
	}
	switch {
	case trouble != nil:
		final.Text = fmt.Sprintf("The work was cut short: %v.", trouble)
	case result.Proof == nil:
		final.Text = fmt.Sprintf("No proof was found: %s.", result.Stop)
	case result.Solved():
		final.Text = "Solved."
	default:
		final.Text = "More time may narrow the gap."
	}
	return final
}

// certificate returns the best proof in the cache for a sheet's start, if it is as good as the request's bound.
func (s *server) certificate(w http.ResponseWriter, r *http.Request) error {
	req, game, err := read(r)
	if err != nil {
		return err
	}
	proofs := keep.Cache{Dir: s.cacheDir}.Proofs(game.Claim())
	for _, entry := range slices.DeleteFunc(proofs, func(e keep.Entry) bool { return e.Damage != nil || e.Lines > req.Bound }) {
		if file, err := s.openChecked(r.Context(), entry.Path, game.Claim(), req.Bound); err == nil {
			w.Header().Set("Content-Type", "application/octet-stream")
			_, err = io.Copy(w, file)
			return errors.Join(err, file.Close())
		}
	}
	return fmt.Errorf("the proof of %d is not in kreski's cache: assess again, or save the start and run kreski bound --out on it", req.Bound)
}

// openChecked opens a certificate that proves the bound. Anything may have happened to a cached file since it was made.
func (s *server) openChecked(ctx context.Context, path string, claim model.Claim, bound int) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	proof, err := check.Certificate(ctx, file, check.Options{Threads: s.threads})
	if err == nil && (proof.Bound > bound || proof.Covers(claim) != nil) {
		err = errors.New("it proves something else")
	}
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
