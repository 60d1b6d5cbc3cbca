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
	// lingerTime is how long a job that lingers waits for its page to come back.
	lingerTime = 15 * time.Second
)

var (
	errBusy  = errors.New("kreski is busy with other tabs: stop what runs there, or try again later")
	errNoJob = errors.New("kreski no longer has that job: it was restarted, or the page was away too long")
)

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

// running holds the jobs under way, each by a name that only its page knows.
type running struct {
	// ctx ends them all.
	ctx context.Context
	// linger is lingerTime, but for tests, which must not race against it.
	linger time.Duration
	jobs   sync.Map
}

// controls are what a request can do with a job.
type controls struct {
	stop   context.CancelFunc
	follow http.HandlerFunc
}

// stop ends a job as if its time were up, so that it still reports what it has.
func (j *running) stop(_ http.ResponseWriter, r *http.Request) error {
	if job, found := j.jobs.Load(r.URL.Query().Get("job")); found {
		job.(controls).stop()
	}
	return nil
}

// follow streams the reports of a job that an earlier request began.
func (j *running) follow(w http.ResponseWriter, r *http.Request) error {
	job, found := j.jobs.Load(r.URL.Query().Get("job"))
	if !found {
		return errNoJob
	}
	job.(controls).follow(w, r)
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

// work goes on until it is done or ctx ends, and may publish results on the way.
type work[T any] func(ctx context.Context, publish func(T)) (T, error)

// job is work under way.
type job[T any] struct {
	name    string
	start   time.Time
	seconds float64
	latest  atomic.Pointer[T]
	// unwatched ends the job, unless a report reaches a page first.
	unwatched *time.Timer
	linger    time.Duration
	// last may be read once done is closed.
	done chan struct{}
	last report[T]
}

// run runs a job for the request's seconds, and streams its reports. The job ends early
// when the page hangs up, or if it lingers, when no page comes back to follow it.
func run[T any](w http.ResponseWriter, r *http.Request, all *running, req request, do work[T]) error {
	if req.Seconds <= 0 || req.Seconds > maxJobSeconds {
		return fmt.Errorf("the time must be above 0 and at most %d seconds", maxJobSeconds)
	}
	ctx, cancel := context.WithTimeout(all.ctx, time.Duration(req.Seconds*float64(time.Second)))
	defer cancel()
	j := &job[T]{name: rand.Text(), start: time.Now(), seconds: req.Seconds, done: make(chan struct{})}
	j.unwatched, j.linger = time.AfterFunc(all.linger, cancel), all.linger
	all.jobs.Store(j.name, controls{cancel, j.follow})
	go func() {
		defer close(j.done)
		if result, err := do(ctx, func(result T) { j.latest.Store(&result) }); err != nil {
			j.last = report[T]{Done: true, Error: err.Error()}
		} else {
			j.last = report[T]{Done: true, Progress: 1, Result: &result}
		}
	}()
	if j.follow(w, r); !req.Linger {
		cancel()
	}
	// The request outlasts a page that has gone, so that the job keeps its slot until it ends.
	<-j.done
	// A page that was reloading just then can still fetch the result.
	time.AfterFunc(all.linger, func() { all.jobs.Delete(j.name) })
	return nil
}

// follow streams reports until the last one, or until the page hangs up.
func (j *job[T]) follow(w http.ResponseWriter, r *http.Request) {
	send := func(next report[T]) bool {
		return reply(w, next) == nil && http.NewResponseController(w).Flush() == nil
	}
	var sent *T
	for ticks := time.Tick(reportInterval); ; {
		next := report[T]{Job: j.name, Progress: min(time.Since(j.start).Seconds()/j.seconds, 1)}
		if latest := j.latest.Load(); latest != sent {
			next.Result, sent = latest, latest
		}
		if !send(next) {
			return
		}
		j.unwatched.Reset(j.linger)
		select {
		case <-ticks:
		case <-r.Context().Done():
			return
		case <-j.done:
			send(j.last)
			return
		}
	}
}
