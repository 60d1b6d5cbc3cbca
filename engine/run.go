package engine

import (
	"runtime"
	"sync"
	"time"
)

// firstMargin is the room around the start on the first grid. It holds the record
// games from the cross. A run that needs more starts again with twice as much.
const firstMargin = 14

// progressInterval is the time between calls of an OnProgress function.
const progressInterval = 100 * time.Millisecond

func threadsOrAll(threads int) int {
	if threads <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return threads
}

// every calls report at intervals, until the function that it returns is called.
func every(interval time.Duration, report func()) (stop func()) {
	done := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				report()
			case <-done:
				return
			}
		}
	})
	return func() {
		close(done)
		running.Wait()
	}
}
