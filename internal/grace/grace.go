// Package grace keeps a time limit around work that has steps which cannot be interrupted.
package grace

import (
	"context"
	"time"
)

// period is long enough for work that heeds its context to wind up, and leaves most of a second to save the result.
const period = 200 * time.Millisecond

// Run returns what work returns, unless work is still busy a moment after the context has ended.
// Then it returns the context's error, and leaves work to end its step and tidy up by itself.
func Run[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		value, err := work()
		done <- outcome{value, err}
	}()
	select {
	case o := <-done:
		return o.value, o.err
	case <-ctx.Done():
	}
	select {
	case o := <-done:
		return o.value, o.err
	case <-time.After(period):
		var nothing T
		return nothing, ctx.Err()
	}
}
