package play

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxJobs       = 2
	maxJobSeconds = 600
	// jobWait lets a job that was just cancelled make room for its successor.
	jobWait, fileWait = 500 * time.Millisecond, 20 * time.Second
	reportInterval    = 150 * time.Millisecond
)

var errBusy = errors.New("kreski is busy with other tabs: stop what runs there, or try again later")

// slots bounds how many requests are served at once, to its capacity.
type slots chan struct{}

func (s slots) limit(next handler, wait time.Duration) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		select {
		case s <- struct{}{}:
			defer func() { <-s }()
			return next(w, r)
		case <-time.After(wait):
			return errBusy
		}
	}
}

// running holds the way to stop each job under way, by a name that only its page knows.
type running struct{ stops sync.Map }

// stop ends a job as if its time were up, so that it still reports what it has.
func (j *running) stop(_ http.ResponseWriter, r *http.Request) error {
	if stop, found := j.stops.Load(r.URL.Query().Get("job")); found {
		stop.(context.CancelFunc)()
	}
	return nil
}

// report is one line of a job's answer. Result is there only when it is news.
type report[T any] struct {
	Job      string  `json:"job,omitempty"`
	Progress float64 `json:"progress"`
	Result   *T      `json:"result,omitempty"`
	Done     bool    `json:"done,omitempty"`
	Error    string  `json:"error,omitempty"`
}

// A job works until it is done or ctx ends, and may publish results on the way.
type job[T any] func(ctx context.Context, publish func(T)) (T, error)

// run runs a job for some seconds, and streams its reports. It ends early when the page hangs up.
func run[T any](w http.ResponseWriter, r *http.Request, jobs *running, seconds float64, work job[T]) error {
	if seconds <= 0 || seconds > maxJobSeconds {
		return fmt.Errorf("the time must be above 0 and at most %d seconds", maxJobSeconds)
	}
	start := time.Now()
	ctx, cancel := context.WithTimeout(r.Context(), time.Duration(seconds*float64(time.Second)))
	defer cancel()
	name := rand.Text()
	jobs.stops.Store(name, cancel)
	defer jobs.stops.Delete(name)

	var news atomic.Pointer[T]
	last := make(chan report[T], 1)
	go func() {
		if result, err := work(ctx, func(result T) { news.Store(&result) }); err != nil {
			last <- report[T]{Done: true, Error: err.Error()}
		} else {
			last <- report[T]{Done: true, Progress: 1, Result: &result}
		}
	}()
	// The loop outlasts a page that has gone, so that the job keeps its slot until it ends.
	for ticks := time.Tick(reportInterval); ; {
		var next report[T]
		select {
		case next = <-last:
		case <-ticks:
			next = report[T]{Job: name, Progress: min(time.Since(start).Seconds()/seconds, 1), Result: news.Swap(nil)}
		}
		if reply(w, next) != nil || http.NewResponseController(w).Flush() != nil {
			cancel()
		}
		if next.Done {
			return nil
		}
	}
}
