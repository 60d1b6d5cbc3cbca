package assess

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"kreski/certificates"
)

// GameError says why one of Options.Games cannot stand as the lower end.
type GameError struct {
	Index int
	Err   error
}

func (e *GameError) Error() string { return fmt.Sprintf("given game %d: %v", e.Index+1, e.Err) }
func (e *GameError) Unwrap() error { return e.Err }

// takeGiven takes the user's games, and refuses certificates that are about
// something else. Their checks can be long, and come later.
func (r *run) takeGiven() error {
	for i, game := range r.opts.Games {
		game, err := fit(game, r.claim)
		if err != nil {
			return &GameError{i, err}
		}
		if err := r.offerGame(game, Given); err != nil {
			return err
		}
	}
	for _, path := range r.opts.Certificates {
		header, err := certificates.Peek(path)
		if err == nil {
			err = r.claim.Within(header.Claim)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		r.given = append(r.given, storedProof{path, header.Method, header.Bound})
	}
	slices.SortStableFunc(r.given, func(a, b storedProof) int { return cmp.Compare(a.bound, b.bound) })
	return nil
}

// storedProof is a file, and the bound that it claims.
type storedProof struct {
	path   string
	method certificates.Method
	bound  int
}

// givenError is a fault in the user's file, which leaves no result.
type givenError struct{ error }

func (e givenError) Unwrap() error { return e.error }

// checkGiven checks the best of the user's certificates. The others could add nothing.
func (r *run) checkGiven(ctx context.Context) error {
	for _, given := range r.given {
		if !r.improves(given.bound) {
			break
		}
		c, err := r.checkFile(ctx, given.path, given.method, given.bound, "given")
		if stopped(err) {
			r.warnf("the check of %s did not finish, so it is not used", given.path)
			return nil
		}
		if err == nil {
			err = r.offerProof(c, Given)
		}
		if err != nil {
			return givenError{fmt.Errorf("%s: %w", given.path, err)}
		}
	}
	return nil
}
