package enumerate

import (
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"kreski/engine/internal/board"
)

const (
	// MaxDepth bounds the length of a game in an enumeration. The checker has the same limit.
	MaxDepth = 1000
	// A thread looks up from its work after this many positions.
	positionsPerPause = 1 << 14
)

// A branch is the positions beyond path that hold none of the lines playable
// there, other than lines of moves[never:].
type branch struct {
	path  []board.Step
	moves []board.Line
	never int
}

// Standard visits every position of the standard games on a grid once, and stores
// none. A playable line is played now or never; engine/check has the argument.
func Standard(ctx context.Context, grid *board.Grid, opts Options) Tally {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	shared := &sharing{ctx: ctx, stop: stop, opts: opts, images: grid.Symmetries(), branches: make(chan branch)}
	shared.keys = symmetryKeys(grid.Size(), shared.images)

	walkers := make([]*walker, opts.Threads)
	var threads sync.WaitGroup
	for i := range walkers {
		w := &walker{sharing: shared, board: grid.NewBoard(), drawn: make([]bool, grid.Size())}
		walkers[i], w.tally.Drawn = w, make([]bool, grid.Size())
		threads.Go(func() {
			for b := range shared.branches {
				w.walk(b)
				shared.unfinished.Done()
			}
		})
	}
	total := Tally{Symmetries: len(shared.images) + 1, Drawn: make([]bool, grid.Size())}
	moves := grid.NewBoard().Scan(nil, 1, 1)
	*total.level(0) = Level{Positions: 1, Fixed: int64(total.Symmetries)}
	if len(moves) == 0 {
		total.Levels[0].Final, total.Levels[0].FinalFixed, total.HasWorst = 1, int64(total.Symmetries), true
	}
	for s := range shared.images {
		total.Levels[0].kept[s] = total.Levels[0].KeptBy(0)
	}
	if opts.EmptyRack && grid.NewBoard().Count(0) > 0 {
		total.Limit, moves = SavesADot, nil
	}
	shared.unfinished.Add(1)
	shared.branches <- branch{moves: moves}
	shared.unfinished.Wait()
	close(shared.branches)
	threads.Wait()
	for _, w := range walkers {
		w.tally.Cramped = w.board.Cramped()
		opts.Visited.Add(w.sincePause)
		total.merge(&w.tally)
	}
	return total
}

// sharing is what the threads have in common.
type sharing struct {
	ctx        context.Context
	stop       func()
	opts       Options
	images     [][]board.Line
	keys       []uint64
	branches   chan branch // unbuffered: a send succeeds only if a thread is idle
	unfinished sync.WaitGroup
}

// symmetryKeys gives each line a byte for each symmetry. Over a position that the
// symmetry keeps in place, the exclusive or of those bytes is zero.
func symmetryKeys(size int, images [][]board.Line) []uint64 {
	noise := make([]uint8, size)
	random := rand.NewPCG(1, 1)
	for line := range noise {
		noise[line] = uint8(random.Uint64())
	}
	keys := make([]uint64, size)
	for s, image := range images {
		for line := range keys {
			keys[line] |= uint64(noise[line]^noise[image[line]]) << (8 * s)
		}
	}
	return keys
}

// walker is one thread's depth-first walk.
type walker struct {
	*sharing
	board *board.Board
	tally Tally
	path  []board.Step
	drawn []bool         // by line
	fresh [20]board.Line // the lines that one dot can make playable
	// frames[d] is the work left at the position with d lines.
	frames     [MaxDepth + 1]frame
	firstDepth int
	sincePause int64
	stopped    bool
}

// frame lists a position's moves. Those before next are not to be played from it.
type frame struct {
	moves     []board.Line
	next, end int
}

func (w *walker) walk(b branch) {
	w.board.Reset()
	clear(w.drawn)
	// Bytes that no symmetry uses are never zero.
	key := ^uint64(0) << (8 * len(w.images))
	w.path = append(w.path[:0], b.path...)
	for _, step := range b.path {
		w.board.Draw(step.Line, nil)
		w.drawn[step.Line] = true
		key ^= w.keys[step.Line]
	}
	w.firstDepth = len(b.path)
	w.frames[w.firstDepth] = frame{b.moves, b.never, len(b.moves)}
	w.visit(key)
}

func (w *walker) visit(key uint64) {
	depth := len(w.path)
	here, child := &w.frames[depth], &w.frames[depth+1]
	for here.next < here.end && !w.stopped {
		i := here.next
		here.next++
		line := here.moves[i]
		step, fresh := w.board.Draw(line, w.fresh[:0])
		w.path = append(w.path, step)
		w.drawn[line], w.tally.Drawn[line] = true, true
		childKey := key ^ w.keys[line]
		if w.opts.EmptyRack && w.board.Count(0) > 0 {
			w.halt(SavesADot)
		}

		child.moves = w.board.KeepStandard(child.moves[:0], here.moves[:i])
		child.next = len(child.moves)
		child.moves = append(w.board.KeepStandard(child.moves, here.moves[i+1:]), fresh...)
		child.end = len(child.moves)
		w.count(childKey, child.end == 0)
		if depth+1 >= min(w.opts.Depth, MaxDepth) {
			w.cut(child.end > 0)
		} else if child.next < child.end {
			w.visit(childKey)
		}

		w.drawn[line] = false
		w.path = w.path[:depth]
		w.board.Erase(step)
	}
}

func (w *walker) count(key uint64, final bool) {
	const eachByte = 0x0101010101010101
	level, fixed := w.tally.level(len(w.path)), int64(1)
	// This flags every zero byte, and rarely another.
	for maybe := (key - eachByte) &^ key & (0x80 * eachByte); maybe != 0; maybe &= maybe - 1 {
		if s := bits.TrailingZeros64(maybe) / 8; w.keptBy(w.images[s]) {
			fixed++
			if level.kept[s].All++; final {
				level.kept[s].Final++
			}
		}
	}
	level.Positions++
	level.Fixed += fixed
	if final {
		level.Final++
		level.FinalFixed += fixed
		w.tally.offerWorst(w.path)
	}
	if len(w.path) >= len(w.tally.Best) {
		w.tally.offerBest(w.path)
	}
	if w.sincePause++; w.sincePause == positionsPerPause {
		w.pause()
	}
}

func (w *walker) keptBy(image []board.Line) bool {
	for _, step := range w.path {
		if !w.drawn[image[step.Line]] {
			return false
		}
	}
	return true
}

func (w *walker) cut(hasMoves bool) {
	w.tally.Cut = w.tally.Cut || hasMoves
	if hasMoves && w.opts.Depth > MaxDepth {
		w.halt(fmt.Sprintf(tooDeep, MaxDepth))
	}
}

func (w *walker) halt(limit string) {
	w.tally.Limit, w.stopped = limit, true
	w.stop()
}

// pause reports progress, and hands the work nearest to the root to idle threads.
func (w *walker) pause() {
	w.opts.Visited.Add(w.sincePause)
	w.sincePause = 0
	if w.board.Cramped() {
		w.stop()
	}
	if w.ctx.Err() != nil {
		w.stopped, w.tally.Stopped = true, true
		return
	}
	for depth := w.firstDepth; depth < len(w.path); depth++ {
		f := &w.frames[depth]
		if f.next == f.end {
			continue
		}
		w.unfinished.Add(1)
		select {
		case w.branches <- branch{slices.Clone(w.path[:depth]), slices.Clone(f.moves), f.next}:
			f.end = f.next
		default:
			w.unfinished.Done()
			return
		}
	}
}
