package assess

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// horizon stands in for the time left when a plan needs one and there is no deadline.
const horizon = 10 * time.Minute

func timeLeft(ctx context.Context) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		return max(time.Until(deadline), 0)
	}
	return horizon
}

func part(d time.Duration, share float64) time.Duration { return time.Duration(float64(d) * share) }

// withShare ends after a share of the time to the deadline, if there is one.
func withShare(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	if _, ok := ctx.Deadline(); !ok {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, part(timeLeft(ctx), share))
}

func stopped(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// roughly words a time that is only an estimate.
func roughly(seconds float64) string {
	switch {
	case seconds < 120:
		return fmt.Sprintf("%.0f s", max(seconds, 1))
	case seconds < 2*3600:
		return fmt.Sprintf("%.0f minutes", seconds/60)
	case seconds < 48*3600:
		return fmt.Sprintf("%.0f hours", seconds/3600)
	}
	return fmt.Sprintf("%.0f days", seconds/(24*3600))
}

// untilAbandoned ends with ctx, or when the run is abandoned.
func (r *run) untilAbandoned(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if r.abandon == nil {
		return ctx, cancel
	}
	stop := context.AfterFunc(r.abandon, cancel)
	return ctx, func() { stop(); cancel() }
}
