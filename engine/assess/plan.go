package assess

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"kreski/certificates"
	"kreski/model"
)

// A job is one method's work on one claim.
type job struct {
	method
	outlook
	// proved is the claim that its proof will be about.
	proved model.Claim
	// workDir keeps the work between runs, if it is not empty.
	workDir string
	// alone says that no other method that applies is sure to give a bound.
	alone bool
	// hurried says that it is to give any bound soon, whatever the target.
	hurried bool
}

// quick reports whether the job should end before any other could say something useful.
func (j job) quick() bool { return !j.anytime && j.seconds < 1 }

// plan lists the jobs that are worth trying, the most promising first, and notes those that are not.
func (r *run) plan(ctx context.Context) ([]job, error) {
	var jobs, worthwhile []job
	for _, m := range methods() {
		proved, err := m.proves(r.claim)
		switch {
		case !r.allows(m.name):
		case err == nil:
			jobs = append(jobs, job{method: m, proved: proved})
		case errors.Is(err, ErrNoMethod):
			r.passOver(m.name, err.Error())
		}
	}
	for _, j := range jobs {
		var err error
		j.alone = !slices.ContainsFunc(jobs, func(other job) bool { return other.anytime && other.name != j.name })
		if j.outlook, err = j.expect(r, ctx, j.alone); stopped(err) {
			j.whyNot = "there was no time for it"
		} else if err != nil {
			return nil, err
		}
		if j.instead != nil {
			j.proved = *j.instead
		}
		if j.resumes && r.opts.WorkDir != "" {
			j.workDir = filepath.Join(r.opts.WorkDir, j.folder)
		}
		switch {
		case j.moot:
		case j.whyNot != "":
			r.passOver(j.name, j.whyNot)
		default:
			worthwhile = append(worthwhile, j)
		}
	}
	// All bounds within the target are as good as each other.
	goal := func(j job) int { return max(j.bound, *cmp.Or(r.opts.Target, new(0))) }
	slices.SortStableFunc(worthwhile, func(a, b job) int {
		return cmp.Or(cmp.Compare(goal(a), goal(b)), cmp.Compare(a.seconds, b.seconds))
	})
	return worthwhile, nil
}

func (r *run) allows(name certificates.Method) bool {
	m, err := methodNamed(name)
	return (r.opts.Method == "" || r.opts.Method == name) && (r.only == nil || err == nil && r.only(m))
}

// bound works until the ends meet, the target is settled or the time is up. It takes
// the cheap things first, so that a run that is cut short still has a useful interval.
func (r *run) bound(ctx context.Context) error {
	var jobs []job
	targeted := r.opts.Target != nil
	return r.untilSettled(ctx,
		r.takeCachedGame,
		when(targeted, r.firstSearch), // a false target is refused before any work goes into its proof
		r.checkGiven,
		r.takeOwnCachedProof,
		func(ctx context.Context) (err error) {
			jobs, err = r.plan(ctx)
			for ; err == nil && len(jobs) > 0 && jobs[0].quick() && !r.settled(); jobs = jobs[1:] {
				err = r.attempt(ctx, jobs[0])
			}
			return err
		},
		func(ctx context.Context) error { return r.takeWiderCachedProof(ctx, jobs) },
		when(!targeted, r.firstLook),
		func(ctx context.Context) error { return r.attemptAll(ctx, jobs) },
		when(targeted, r.firstBound), // a missed target still leaves some bound
		when(!targeted, r.lastSearch),
	)
}

type step func(context.Context) error

func when(wanted bool, s step) step {
	if wanted {
		return s
	}
	return func(context.Context) error { return nil }
}

func (r *run) untilSettled(ctx context.Context, steps ...step) error {
	for _, step := range steps {
		if r.settled() {
			break
		}
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// attemptAll gives each job the time that those before it have left.
func (r *run) attemptAll(ctx context.Context, jobs []job) error {
	var leader certificates.Method // the first that could use all the time
	for i := range jobs {
		var err error
		switch j := jobs[i]; {
		case r.settled(), r.reached[j.name].final:
		case leader != "" && (timeLeft(ctx) < time.Second || ctx.Err() != nil || !r.improves(j.bound) && !r.reached[leader].final):
			r.passOver(j.name, fmt.Sprintf("%s promised a lower bound in the time", leader))
		case ctx.Err() != nil && j.workDir == "" && r.reached[j.name].bound > 0 && r.held() != nil:
			r.passOver(j.name, "there was time only for a rough bound")
		case ctx.Err() != nil && j.workDir == "":
			r.passOver(j.name, "there was no time for it")
		case j.anytime:
			race := func(ctx context.Context) error { return r.race(ctx, jobs[i:]) }
			prove := func(ctx context.Context) error { return r.attempt(ctx, jobs[i]) }
			err = r.whileSearching(ctx, func(ctx context.Context) error { return r.untilSettled(ctx, when(leader == "", race), prove) })
			leader = cmp.Or(leader, jobs[i].name)
		default:
			err = r.attempt(ctx, j)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// attempt runs a job, and caches its proof once the prover has given back its disk.
func (r *run) attempt(ctx context.Context, j job) error {
	if r.reached[j.name].final {
		return nil
	}
	ctx, cancel := r.untilAbandoned(ctx)
	defer cancel()
	before := r.held()
	short, err := j.prove(r, ctx, j)
	if now := r.held(); now != before {
		if err := r.cache.PutProof(now); err != nil {
			r.warnf("the proof is not cached: %v", err)
		}
	}
	switch {
	case short == "":
	case j.anytime:
		r.update(func() { r.result.Stop = short })
	default:
		r.passOver(j.name, short)
	}
	return err
}
