package assess

import (
	"context"
	"errors"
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
