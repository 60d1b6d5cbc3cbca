// Package survey shares one time limit between many layouts and budgets, and ranks them.
package survey

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"kreski/engine/keep"
	"kreski/engine/ledger"
	"kreski/internal/clock"
	"kreski/internal/grace"
	"kreski/model"
)

// Run is assess.Survey. It needs opts.Threads.
func Run(ctx context.Context, assessor Assessor, layouts []model.Layout, opts Options) ([]Row, error) {
	if err := opts.refusal(layouts); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, clock.Left(ctx))
	defer cancel()
	surveying := ctx
	if opts.Improve {
		surveying, cancel = clock.Share(ctx, 0.25)
		defer cancel()
	}
	overtime, abandon := grace.Extend(surveying)
	defer abandon()
	s := &survey{Options: opts, assessor: assessor, overtime: overtime, handed: map[*keep.Certificate]bool{}}
	defer func() { _ = s.ledger.Close() }() // what is worth keeping has been handed over
	if err := s.assess(surveying, layouts); err != nil {
		return nil, err
	}
	err := s.improveChampions(ctx)
	return s.ranked(), err
}

type survey struct {
	Options
	assessor Assessor
	ledger   ledger.Ledger
	// overtime ends a little after the time for the rows.
	overtime context.Context
	rows     []row
	// starts and budgets are the distinct rows.
	starts, budgets []*subject

	mutex  sync.Mutex // over the calls of Options, and what follows
	handed map[*keep.Certificate]bool
}

// A row has no subject if there was no time even to look at it.
type row struct {
	Row
	league  league
	subject *subject
}

// A subject is a distinct row, or else a claim whose proof many rows share.
type subject struct {
	*ledger.Account
	index int // of its first row
	name  string
	// reached says that a game has been tried.
	reached bool
	// barred says that only a longer game can bring a budget's ends closer.
	barred bool
	// needs is how long a method that ends in the truth would take, or 0 if there is none left to try.
	needs time.Duration
	// handed is the game that OnGame was last given.
	handed *model.Game
}

func (sub *subject) lower() int   { return sub.Interval().Lower() }
func (sub *subject) solved() bool { return sub.Interval().Solved() }

func (s *survey) assess(ctx context.Context, layouts []model.Layout) error {
	if err := s.list(layouts); err != nil {
		return err
	}
	if err := s.takeGiven(ctx); err != nil {
		return err
	}
	// The layouts go first, since their games may serve the budgets.
	forStarts, cancel := clock.Share(ctx, float64(len(s.starts))/float64(max(len(s.starts)+len(s.budgets), 1)))
	defer cancel()
	if err := s.assessStarts(forStarts); err != nil {
		return err
	}
	if err := s.assessBudgets(ctx); err != nil {
		return err
	}
	return s.handOverAll()
}

// list starts the rows, and finds the distinct ones.
func (s *survey) list(layouts []model.Layout) error {
	seen := map[*ledger.Account]*subject{}
	for i, layout := range layouts {
		err := cmp.Or(layout.Validate(), layout.Claim().Validate())
		r := row{league: league{variant: layout.Variant, rules: layout.Rules}}
		if err == nil && s.overtime.Err() == nil {
			r.Row, err = describe(layout)
			err = cmp.Or(err, s.open(&r, layout.Name, layout.Claim(), seen))
		}
		if s.rows = append(s.rows, r); err != nil {
			return fmt.Errorf("layout %d, %q: %w", i+1, layout.Name, err)
		}
	}
	for i, claim := range s.Budgets {
		if err := claim.Validate(); err != nil || claim.HasStart() || claim.Restricted() {
			return fmt.Errorf("budget %d: %w", i+1, cmp.Or(err, errors.New("it must have no start and no restriction")))
		}
		r := row{league: league{claim.Variant, claim.Rules, true}}
		if err := s.open(&r, budgetName(claim), claim, seen); err != nil {
			return err
		}
		s.rows = append(s.rows, r)
	}
	slices.SortStableFunc(s.budgets, narrowerFirst)
	return nil
}

// open gives the next row its subject.
func (s *survey) open(r *row, name string, claim model.Claim, seen map[*ledger.Account]*subject) error {
	account, _ := s.ledger.Open(claim)
	if r.subject = seen[account]; r.subject != nil {
		return nil
	}
	r.subject = &subject{Account: account, index: len(s.rows), name: name}
	if seen[account] = r.subject; claim.HasStart() {
		s.starts = append(s.starts, r.subject)
	} else {
		s.budgets = append(s.budgets, r.subject)
	}
	return s.ledger.Add(ledger.Evidence{Source: ledger.Found, Game: new(claim.EmptyGame())})
}

func budgetName(claim model.Claim) string {
	if claim.AnyStart {
		return fmt.Sprintf("%v %v from any %d dots", claim.Variant, claim.Rules, claim.Budget)
	}
	return fmt.Sprintf("%v at a budget of %d", claim.Variant, claim.Budget)
}

// narrowerFirst puts each claim before those that its games hold for.
func narrowerFirst(first, second *subject) int {
	a, b := first.Claim(), second.Claim()
	// Each D variant is numbered just after its T.
	return cmp.Or(cmp.Compare(a.Budget, b.Budget), cmp.Compare(a.Rules, b.Rules), cmp.Compare(b.Variant, a.Variant))
}

// manyRows is the number past which a survey does not wait on the cache for each row.
const manyRows = 200

func (s *survey) many() bool { return len(s.starts) > manyRows }

func (s *survey) task(sub *subject, threads int) Task {
	t := Task{Account: sub.Account, OneOfMany: s.many(), Abandon: s.overtime, Threads: threads, CacheDir: s.CacheDir, TempDir: s.TempDir, Kernel: s.Kernel}
	t.Warn = func(message string) { s.tell(s.Warn, sub.name+": "+message) }
	t.Progress = func(text string) { s.tell(s.Progress, sub.name+": "+text) }
	return t
}

func (s *survey) tell(listener func(string), text string) {
	if listener != nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		listener(text)
	}
}

// done takes the error of a task. One that fails costs only itself: the other figures still stand.
func (s *survey) done(sub *subject, failure error) error {
	if err := sub.Interval().Contradiction(); err != nil {
		return err
	}
	if failure != nil && !clock.Stopped(failure) {
		s.tell(s.Warn, fmt.Sprintf("%s: the work failed: %v", sub.name, failure))
	}
	return s.handOverEarly(sub)
}

// A turn is what one of many pieces of work may use, if all are to be treated alike.
type turn struct {
	threads int
	span    time.Duration
}

// each works on the subjects, or as many as begin before the context ends. If they are
// many, each has one thread, and they run side by side.
func (s *survey) each(ctx context.Context, subjects []*subject, work func(*subject, turn) error) error {
	n, workers := len(subjects), 1
	if n >= 4*s.Threads {
		workers = s.Threads
	}
	group, failed := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range workers {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n && failed.Err() == nil; i = int(next.Add(1)) - 1 {
				rounds := (n - i + workers - 1) / workers
				if err := work(subjects[i], turn{s.Threads / workers, clock.Left(ctx) / time.Duration(rounds)}); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
