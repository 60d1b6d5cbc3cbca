package play

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"kreski/engine/assess"
)

// interval is an assessment so far. Both ends have passed the checker.
type interval struct {
	Lower int    `json:"lower"`
	Upper *int   `json:"upper"`
	Text  string `json:"text"`
	// Best is the game at the lower end, once the assessment is over.
	Best *sheet `json:"best,omitempty"`
}

// assess bounds the games from a sheet's start, or the drawings within its budget.
func (s *server) assess(w http.ResponseWriter, r *http.Request) error {
	req, game, err := read(r)
	if err != nil {
		return err
	}
	return run(w, r, &s.running, req.Seconds, func(ctx context.Context, publish func(interval)) (interval, error) {
		result, err := assess.Bound(ctx, game.Claim(), assess.Options{Threads: s.threads, CacheDir: s.cacheDir, Progress: func(p assess.Progress) {
			// The text opens with the interval, which the page shows by itself.
			_, activity, _ := strings.Cut(p.Text, "; ")
			publish(interval{Lower: p.Lower, Upper: p.Upper, Text: activity})
		}})
		if err != nil {
			return interval{}, err
		}
		final := interval{Lower: result.Lower(), Text: verdict(result)}
		if result.Proof != nil {
			final.Upper = &result.Proof.Bound
		}
		if result.Lower() > 0 {
			final.Best = new(inPlaceOf(game, *result.Game))
		}
		return final, result.Close()
	})
}

func verdict(result *assess.Result) string {
	switch {
	case result.Proof == nil:
		return fmt.Sprintf("No upper bound: %s.", result.Stop)
	case result.Solved():
		return fmt.Sprintf("Solved. The game and the proof (%s) are both checked.", result.Proof.Method)
	}
	return fmt.Sprintf("The game and the proof (%s) are both checked. More time may narrow the gap.", result.Proof.Method)
}
