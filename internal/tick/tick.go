// Package tick repeats a report while work goes on.
package tick

import (
	"sync"
	"time"
)

// Every calls report at intervals, from one goroutine, until stop is called. No
// call is under way once stop has returned.
func Every(interval time.Duration, report func()) (stop func()) {
	done := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-ticks:
				report()
			case <-done:
				return
			}
		}
	})
	return func() { close(done); running.Wait() }
}
