package assess

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"reflect"

	"kreski/engine/check"
	"kreski/engine/ledger"
	"kreski/internal/clock"
	"kreski/internal/scratch"
	"kreski/model"
)

// attempt runs a job, and stores its proof once the prover has given back its disk.
func (r *run) attempt(ctx context.Context, j job) error {
	if r.reached[j.name].final {
		return nil
	}
	ctx, cancel := r.untilAbandoned(ctx)
	defer cancel()
	j.tempDir, j.kernel = r.TempDir, r.Kernel
	if j.workDir != "" && j.visit != nil && !j.quick() {
		r.warnf("%s cannot go on from where it is stopped, so the work folder will keep only its game and its finished proof", j.name)
	}
	// With a target, nothing that the search, the clock or the cache has left may steer the prover.
	if j.onStrips && j.target == nil && !j.hurried {
		if err := r.steer(&j); err != nil {
			return err
		}
	}
	var o outcome
	var err error
	switch ends := r.ends(); {
	case j.obstacle != nil && !ends.Improves(j.obstacle.Score()):
		o = outcome{bound: j.obstacle.Score(), met: j.obstacle, final: true}
	case j.from != "" && ends.ProofSource == ledger.Cached && clock.Left(ctx) < clock.Part(r.checkTime(sizeOf(j.from)), 1.5):
		r.passOver(j.name, "a better proof than the cached one could not be checked in the time")
	default:
		o, err = r.proveWithRoom(ctx, j)
		r.storeProof(j)
	}
	return cmp.Or(err, r.takeOutcome(j, o))
}

// steer tells a job what the ledger has about its own claim: a proof to go on from, and a game that it cannot pass.
func (r *run) steer(j *job) error {
	if held := r.ends(); held.Certificate != nil && held.Proof.Method() == j.name && held.Proof.Claim().Same(j.proved) {
		if j.workDir == "" {
			j.proved = held.Proof.Claim() // its start may be turned or shifted
		}
		if reflect.DeepEqual(held.Proof.Claim(), j.proved) {
			j.from = held.Certificate.Path()
		}
	}
	wider, _ := r.account.Ledger().Open(j.proved)
	err := r.recallGame(wider)
	if ends := wider.Interval(); ends.Lower() > r.lower() {
		j.obstacle = ends.Game
	}
	return err
}

// proveWithRoom starts a strip proof again elsewhere if the system's temporary folder is full or missing.
func (r *run) proveWithRoom(ctx context.Context, j job) (o outcome, err error) {
	if j.workDir != "" || !j.onStrips {
		return j.prove(ctx, j, r)
	}
	var failure error
	err = scratch.Rescue([]string{"", r.TempDir, r.CacheDir}, func(dir string) (err error) {
		if dir != "" {
			if j.workDir, err = scratch.Folder(dir); err != nil {
				return err
			}
			defer func() { _ = os.RemoveAll(j.workDir) }()
			r.warnf("%v; the prover starts again in %s", failure, dir)
		}
		o, failure = j.prove(ctx, j, r)
		return failure
	})
	return o, err
}

func (r *run) takeOutcome(j job, o outcome) (err error) {
	r.reached[j.name] = reach{bound: o.bound, final: o.final && !j.hurried}
	if o.met != nil {
		o.short, err = r.takeObstacle(j, o)
	}
	switch {
	case o.short == "", j.hurried:
	case j.anytime:
		r.stop = o.short
	default:
		r.passOver(j.name, o.short)
	}
	return err
}

// takeObstacle takes the game or drawing that a proof could not get below, and words what it shows.
func (r *run) takeObstacle(j job, o outcome) (short string, err error) {
	game := *o.met
	if err := check.Game(game); err != nil {
		return "", fmt.Errorf("the game that the prover met is not legal, which is a bug in kreski: %w", err)
	}
	game.Notes.Solver = cmp.Or(game.Notes.Solver, "kreski bound")
	if err := r.record(ledger.Evidence{Source: ledger.Found, Game: &game}); err != nil || game.Score() <= r.lower() {
		return "", err
	}
	r.obstacle = &game
	r.store(game, nil)
	if j.proved.AnyStart && game.Rules == model.Borrow {
		if o.final && j.target != nil && *j.target+1 < o.bound {
			return fmt.Sprintf("%s met drawings of every number of lines from %d to %d, which may be no games: they bar every proof from %d to %d", j.name, *j.target+1, o.bound, *j.target, o.bound-1), nil
		}
		return fmt.Sprintf("%s met a drawing of exactly %d lines, which may be no game: it bars a proof of %d, and perhaps no lower target", j.name, game.Score(), game.Score()-1), nil
	}
	kind := "game"
	if game.Rules == model.Borrow {
		kind = "drawing"
	}
	return fmt.Sprintf("%s met a %s of %d lines that it cannot tell from those asked about, so it can prove nothing lower", j.name, kind, game.Score()), nil
}
