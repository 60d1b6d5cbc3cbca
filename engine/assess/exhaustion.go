package assess

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"time"

	"kreski/engine"
)

const (
	// exhaustionRate is about how many positions one core visits and then checks in a
	// second. It only decides what is worth trying.
	exhaustionRate = 3e6
	// solveShare is the engine's part of that time. The checker's plain rules take the rest.
	solveShare = 0.3
	// beyondReach is more positions than any machine will visit.
	beyondReach = 1e15
)

// exhaustionSeconds is the likely time for an exhaustion with its check.
func exhaustionSeconds(positions float64, threads int) float64 {
	return positions / exhaustionRate / float64(min(threads, runtime.NumCPU()))
}

// tryExhaustion solves the claim if that looks possible in the time, and otherwise
// says why not. As a last resort it is tried against longer odds.
func (r *run) tryExhaustion(ctx context.Context, lastResort bool) (dropped string, err error) {
	positions, err := engine.EstimatePositions(ctx, r.claim)
	if stopped(err) {
		return "there was no time for an exhaustion", nil
	} else if err != nil {
		return "", err
	}
	allowed := timeLeft(ctx).Seconds()
	if _, limited := ctx.Deadline(); lastResort && limited {
		allowed *= 3
	} else if lastResort {
		allowed = math.Inf(1)
	}
	switch seconds := exhaustionSeconds(positions, r.opts.Threads); {
	case positions >= beyondReach:
		return "there are far too many positions for an exhaustion", nil
	case seconds > allowed:
		return fmt.Sprintf("an exhaustion would visit about %.2g positions, in about %s", positions, roughly(seconds)), nil
	}
	solving, cancel := withShare(ctx, solveShare)
	defer cancel()
	if !lastResort {
		// The estimate can be far too low, and a prover is waiting.
		solving, cancel = context.WithTimeout(solving, horizon)
		defer cancel()
	}
	return r.exhaust(ctx, solving, positions)
}

// exhaust visits every position until solving ends, and checks the result until ctx does.
func (r *run) exhaust(ctx, solving context.Context, estimate float64) (dropped string, err error) {
	solution, err := engine.Solve(solving, r.claim, engine.SolveOptions{Threads: r.opts.Threads, Progress: func(positions int64) {
		r.doing("exhaustion at %d of about %.2g positions", positions, estimate)
	}})
	if err != nil && !stopped(err) {
		return "", err
	}
	if err := r.offerGame(solution.Best, Found); err != nil || r.targetRefuted() {
		return "", err
	}
	if solution.Limit != "" {
		return "the exhaustion stopped: " + solution.Limit, nil
	} else if !solution.Complete {
		return "the exhaustion did not finish in time to be checked", nil
	}
	if err = r.checkFound(ctx, solution.Best.Score(), solution.WriteCertificate); stopped(err) {
		return "the check of the exhaustion did not finish", nil
	}
	return "", err
}

func roughly(seconds float64) string {
	if days := seconds / (24 * 60 * 60); days >= 2 {
		return fmt.Sprintf("%.0f days", days)
	}
	return max(time.Duration(seconds)*time.Second, time.Second).String()
}
