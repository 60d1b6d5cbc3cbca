package regionlp

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"kreski/lp/internal/clp"
	"kreski/model"
)

// Options steer a search.
type Options struct {
	// Goal is a bound at which to stop.
	Goal    int
	Threads int
	// MaxBytes is about how much memory the tree may hold.
	MaxBytes int64
	// Report is called, by one thread at a time, after each step.
	Report func(State)
}

// State is how far a search has come.
type State struct {
	// Bound is proved, and Open cases must be split before it falls.
	Bound, Open int
	Splits      int64
	// Game is the longest that the search has come across, or nil.
	Game *model.Game
	// Full says that the tree has outgrown its memory.
	Full bool
}

// search is a branch and bound in which every leaf always has a proof, so that it can stop at any time.
type search struct {
	m       *Model
	opts    Options
	history history

	mu       sync.Mutex
	changed  *sync.Cond
	state    State
	waiting  frontier
	leavesAt map[int]int // by bound
	// floor is a bound that the search need not or cannot go below.
	floor int
	busy  int
	bytes int64
}

// Search tightens the model's bound until it reaches the goal, meets a game, can
// go no further or the context ends. None of these is an error.
func Search(ctx context.Context, lib *clp.Library, m *Model, opts Options) (*Proof, State, error) {
	s := &search{m: m, opts: opts, floor: max(opts.Goal, 0), leavesAt: map[int]int{}}
	s.changed = sync.NewCond(&s.mu)
	s.history.columns = make([][2]mean, len(m.Program.Columns))
	first, err := newSolver(lib, m)
	if err != nil {
		return nil, State{}, err
	}
	defer first.clp.Close()
	root, err := s.solveRoot(ctx, first, lib)
	if err != nil {
		return nil, State{}, err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return s.work(ctx, first, lib) })
	for range opts.Threads - 1 {
		group.Go(func() error { return s.work(ctx, nil, lib) })
	}
	if err := group.Wait(); err != nil {
		return nil, State{}, err
	}
	return m.proof(root, s.state.Bound), s.state, nil
}

// solveRoot starts from the folded program's bound, which on a large symmetric region comes long before any other.
func (s *search) solveRoot(ctx context.Context, sv *solver, lib *clp.Library) (*node, error) {
	_, first, err := sv.solveFolded(ctx, lib)
	if err != nil {
		return nil, err
	}
	first = better(first, sv.counting())
	root := &node{bound: first.bound}
	if root.frame, err = s.m.frame(first); err != nil {
		return nil, err
	}
	s.state.Bound, s.state.Open = max(root.bound, 0), 1
	s.opts.Report(s.state)
	if root.bound <= s.floor {
		return root, nil
	}
	game, err := s.solve(ctx, sv, root, rootEffort, s.floor, func(bound int) {
		s.state.Bound = max(min(s.state.Bound, bound), 0)
		s.opts.Report(s.state)
	})
	if err != nil {
		return nil, err
	}
	s.admit(root, game)
	s.settle()
	return root, nil
}

// work splits cases until none is left. It makes a solver only when it has a use for one.
func (s *search) work(ctx context.Context, sv *solver, lib *clp.Library) error {
	for {
		n, floor := s.next(ctx)
		if n == nil {
			return nil
		}
		var err error
		if sv == nil {
			if sv, err = newSolver(lib, s.m); err == nil {
				defer sv.clp.Close()
			}
		}
		var children []*node
		var games []*model.Game
		if err == nil {
			children, games, err = s.split(ctx, sv, n, floor)
		}
		s.finish(n, children, games)
		if err != nil {
			return err
		}
	}
}

// next waits for a case to split, and returns nil when the search is over.
func (s *search) next(ctx context.Context) (n *node, floor int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for ctx.Err() == nil && !s.state.Full {
		if len(s.waiting) > 0 && s.waiting[0].bound > s.floor {
			s.busy++
			return s.waiting.take(), s.floor
		}
		if s.busy == 0 {
			break
		}
		s.changed.Wait()
	}
	return nil, 0
}

// finish puts a case's children in its place. Without children it stays a leaf.
func (s *search) finish(n *node, children []*node, games []*model.Game) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.changed.Broadcast()
	s.busy--
	if children == nil {
		return
	}
	s.bytes -= n.bytes()
	n.children, n.candidates, n.warm = children, nil, warmStart{}
	s.bytes += n.bytes()
	s.leavesAt[n.bound]--
	s.state.Splits++
	for i, child := range children {
		s.admit(child, games[i])
	}
	s.settle()
}

func (s *search) admit(n *node, game *model.Game) {
	if game != nil && (s.state.Game == nil || game.Score() > s.state.Game.Score()) {
		s.state.Game, s.floor = game, max(s.floor, game.Score())
	}
	s.bytes += n.bytes()
	s.leavesAt[n.bound]++
	if len(n.candidates) > 0 {
		s.waiting.add(n)
	} else if n.bound > s.floor {
		s.floor = n.bound // it has nothing left to split on, so no proof goes lower
	}
}

// settle lowers the bound to that of the highest leaf, and reports.
func (s *search) settle() {
	for s.state.Bound > 0 && s.leavesAt[s.state.Bound] == 0 {
		s.state.Bound--
	}
	s.state.Open, s.state.Full = s.leavesAt[s.state.Bound], s.bytes > s.opts.MaxBytes
	s.opts.Report(s.state)
}
