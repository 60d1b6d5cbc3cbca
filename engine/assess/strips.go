package assess

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"kreski/certificates"
	"kreski/internal/scratch"
	"kreski/lp"
	"kreski/model"
)

// anytimeSeconds stands for the time in which a method that has no estimate meets a target.
const anytimeSeconds = 10

// stripsProves widens the claim to its budget, which is all that a strip proof sees.
func stripsProves(claim model.Claim) (model.Claim, error) {
	wide := model.BudgetClaim(claim.Variant, claim.Budget)
	wide.Case = claim.Case
	return wide, withinStripLimits(claim)
}

func withinStripLimits(claim model.Claim) error {
	switch {
	case claim.Variant.Length() != 5:
		return pastLimit{fmt.Errorf("%w (games inside a region can be bounded)", lp.ErrNoStrips)}
	case claim.Budget > certificates.MaxStripBudget:
		return pastLimit{fmt.Errorf("a strip proof takes at most %d dots, and here there are %d", certificates.MaxStripBudget, claim.Budget)}
	}
	return nil
}

func stripsResume(old certificates.Header, proved model.Claim) bool {
	return old.Method == certificates.Strips && old.Claim.Same(proved)
}

// expectStrips is fitted to docs/results.md. Two core-minutes reach about the bound at
// which trees start to grow, and each tenfold of the time takes a tenth off it.
func (r *run) expectStrips(ctx context.Context, _ bool) (outlook, error) {
	b := float64(r.claim.Budget)
	knee := 3.5 * b
	if r.claim.Variant.Touching() {
		knee = 0.27*b*b + 1.5*b
	}
	coreMinutes := max(timeLeft(ctx).Minutes(), 0.01) * float64(usable(r.opts.Threads))
	bound := knee * math.Pow(coreMinutes/2, -0.05)
	if r.opts.Target != nil {
		if bound = knee; r.claim.Variant.Touching() && b > largeStart {
			bound = 0.24 * b * b // given the time, it comes down to the best drawing
		}
	}
	return outlook{bound: int(bound) + 1, seconds: anytimeSeconds}, nil
}

// largeStart is the number of dots past which, in 5T, it no longer pays to look at where they are.
const largeStart = 20

// useful reports whether a bound is worth showing. Before its first pass a strip prover
// knows only the area of its largest box, 2500 for the cross.
func (r *run) useful(bound int) bool {
	return r.claim.Restricted() || r.claim.Variant.Length() != 5 || bound <= r.claim.Budget*r.claim.Budget ||
		bound <= r.lower() || r.opts.Target != nil && bound <= *r.opts.Target
}

// grace is how long a run that has no bound goes on past its end, for a rough one.
const grace = time.Second

// firstBound gives a run that has no bound a rough one, as soon as it can.
func (r *run) firstBound(ctx context.Context) error {
	m, _ := methodNamed(certificates.Strips)
	proved, err := m.proves(r.claim)
	if err != nil || r.held() != nil || !r.allows(m.name) {
		return nil //nolint:nilerr // the plan has said why
	}
	proving, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })()
	stop := r.result.Stop
	err = r.attempt(proving, job{method: m, proved: proved, hurried: true})
	r.update(func() { r.result.Stop = stop })
	return err
}

type stripFunc func(context.Context, model.Claim, lp.StripOptions) (*lp.StripProof, error)

// stripProver makes a row's prove from one of lp's provers.
func stripProver(prove stripFunc) func(*run, context.Context, job) (string, error) {
	return func(r *run, ctx context.Context, j job) (string, error) {
		short, err := r.proveOnStrips(ctx, j, prove)
		if j.workDir != "" || !inTempDir(err) {
			return short, err
		}
		// The system's temporary folder is full or missing.
		for _, dir := range []string{r.opts.TempDir, r.opts.CacheDir} {
			if dir == "" {
				continue
			}
			if folder, unmade := scratch.Folder(dir); unmade == nil {
				defer func() { _ = os.RemoveAll(folder) }()
				r.warnf("%v; the prover starts again in %s", err, dir)
				j.workDir = folder
				return r.proveOnStrips(ctx, j, prove)
			}
		}
		return short, err
	}
}

func inTempDir(err error) bool {
	failure, ok := errors.AsType[*fs.PathError](err)
	return ok && strings.HasPrefix(failure.Path, filepath.Clean(os.TempDir()))
}

func (r *run) proveOnStrips(ctx context.Context, j job, prove stripFunc) (short string, err error) {
	opts := lp.StripOptions{Threads: r.opts.Threads, Kernel: r.opts.Kernel, WorkDir: j.workDir}
	// With a target, nothing that the search, the clock or the cache has left may steer the prover.
	targeted := r.opts.Target != nil && !j.hurried
	if targeted {
		opts.Target = r.opts.Target
	} else {
		opts.Floor = r.lower()
	}
	if held := r.held(); held != nil && j.resumes(held.Proof().Header, j.proved) && (!targeted || r.result.ProofSource == Given) {
		if r.result.ProofSource == Cached && timeLeft(ctx) < part(r.cachedCheck, 1.5) {
			r.passOver(j.name, "a better proof than the cached one could not be checked in the time")
			return "", nil
		}
		opts.From = held.Path()
	}
	warnIfNoLocks(r.opts.WorkDir, j.workDir, r.warnf)
	proving, cancel := context.WithCancel(ctx)
	defer cancel()
	began := time.Now()
	opts.Progress = func(p lp.StripProgress) {
		r.proving(j.name, p.Bound, p.Fraction, Progress{Goal: &p.Goal, Leaves: p.Leaves})
		// The search may have raised the floor since.
		met := !targeted && r.claim.Case == nil && (p.Bound <= r.lower() || r.settled())
		if met || j.hurried && r.useful(p.Bound) && time.Since(began) > glance(r.claim)/2 {
			cancel()
		}
	}
	r.doing(Proving, j.name, "starting the strip prover")
	proof, err := prove(proving, j.proved, opts)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, proof.Close()) }()
	if !r.useful(proof.Bound()) {
		return proof.Stop(), nil
	}
	return proof.Stop(), r.checkFound(context.WithoutCancel(ctx), j.name, proof.Bound(), proof.WriteCertificate)
}

// warnIfNoLocks warns if a job's folder is the user's, which another run could name too.
func warnIfNoLocks(users, dir string, warnf func(string, ...any)) {
	if dir != "" && dir == users && os.MkdirAll(dir, 0o777) == nil && !scratch.CanLock(dir) {
		warnf("the file system of %s has no locks, so nothing keeps a second run out of that folder", dir)
	}
}
