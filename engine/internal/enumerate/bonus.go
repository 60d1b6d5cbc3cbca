package enumerate

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"

	"kreski/engine/internal/board"
	"kreski/model"
)

const layerShards = 256

// Bonus visits every position of the bonus games on a grid, one depth at a time.
// Playing a line sooner can empty the rack, so "now or never" would lose positions:
// this remembers them instead, one for each class under the start's symmetries.
// The tally holds only the depths that were finished. If the claim has a region,
// the grid must cover it.
func Bonus(ctx context.Context, grid *board.Grid, claim model.Claim, opts Options) Tally {
	images := grid.Symmetries()
	total := Tally{Symmetries: len(images) + 1}
	current := newLayer()
	current.add(nil, stored{fixed: total.Symmetries})
	for depth := 0; current.bytes.Load() > 0; depth++ {
		next := newLayer()
		expanders := make([]expander, opts.Threads)
		var shard atomic.Int64
		var threads sync.WaitGroup
		for i := range expanders {
			e := &expanders[i]
			*e = expander{board: grid.NewBoard(), claim: claim, images: images, next: next, room: opts.LayerBytes, last: depth >= opts.Depth}
			threads.Go(func() {
				for s := shard.Add(1) - 1; s < layerShards; s = shard.Add(1) - 1 {
					for _, position := range current.shards[s].positions {
						if ctx.Err() != nil {
							e.tally.Stopped = true
							return
						}
						opts.Visited.Add(e.expand(position))
					}
				}
			})
		}
		threads.Wait()
		var found Tally
		for i := range expanders {
			found.merge(&expanders[i].tally)
		}
		if found.Stopped {
			found.Levels = nil
		}
		total.merge(&found)
		if total.Stopped || total.Cramped || total.Limit != "" {
			break
		}
		current = next
	}
	return total
}

// stored is one position of a class: a game that reaches it, and the number of
// symmetries that keep it in place.
type stored struct {
	lines []board.Line
	fixed int
}

// layer holds the classes of one depth, by the least sorted list of lines in each.
type layer struct {
	seed   maphash.Seed
	bytes  atomic.Int64
	shards [layerShards]struct {
		sync.Mutex
		positions map[string]stored
	}
}

func newLayer() *layer {
	l := &layer{seed: maphash.MakeSeed()}
	for i := range l.shards {
		l.shards[i].positions = map[string]stored{}
	}
	return l
}

func (l *layer) add(key []byte, position stored) {
	const overhead = 96
	shard := &l.shards[maphash.Bytes(l.seed, key)%layerShards]
	shard.Lock()
	defer shard.Unlock()
	if _, known := shard.positions[string(key)]; !known {
		shard.positions[string(key)] = stored{slices.Clone(position.lines), position.fixed}
		l.bytes.Add(int64(overhead + 2*len(key)))
	}
}

// expander counts the positions of one depth for one thread, and fills the next.
type expander struct {
	board  *board.Board
	claim  model.Claim
	images [][]board.Line
	next   *layer
	room   int64 // for next, in bytes
	last   bool  // no deeper positions are wanted
	tally  Tally

	path                      []board.Step
	moves, lines, least, work []board.Line
	key                       []byte
}

// expand returns the number of positions in the class.
func (e *expander) expand(position stored) int64 {
	e.board.Reset()
	e.path = e.path[:0]
	rack := 0
	for _, line := range position.lines {
		var step board.Step
		step, e.moves = e.board.Draw(line, e.moves[:0])
		e.path = append(e.path, step)
		rack += 1 - step.Added()
	}
	length := e.board.Length()
	e.moves = e.board.Scan(e.moves[:0], 0, min(rack+1, length))
	size := e.count(position.fixed)
	switch {
	case e.board.Cramped():
		e.tally.Cramped = true
	case e.last:
		e.tally.Cut = e.tally.Cut || len(e.moves) > 0
	case rack+1 >= length && e.claim.Region == nil:
		e.tally.Endless = true
		e.tally.Limit = fmt.Sprintf("after %d lines the rack can pay for a line anywhere in the plane, "+
			"so there are infinitely many positions with %d", len(e.path), len(e.path)+1)
	case e.next.bytes.Load() > e.room:
		e.tally.Limit = fmt.Sprintf("the positions with %d lines pass the limit of %d MiB of memory", len(e.path)+1, e.room>>20)
	case e.tally.Limit == "":
		for _, move := range e.moves {
			e.lines = append(append(e.lines[:0], position.lines...), move)
			e.store(e.lines)
		}
	}
	return size
}

func (e *expander) count(fixed int) int64 {
	symmetries := int64(len(e.images) + 1)
	size := symmetries / int64(fixed)
	level := e.tally.level(len(e.path))
	level.Positions += size
	level.Fixed += symmetries
	if len(e.moves) == 0 {
		level.Final += size
		level.FinalFixed += symmetries
		e.tally.offerWorst(e.path)
	}
	e.tally.offerBest(e.path)
	return size
}

func (e *expander) store(lines []board.Line) {
	e.least = append(e.least[:0], lines...)
	slices.Sort(e.least)
	// As many symmetries give the least image as keep the position in place.
	fixed := 1
	for _, image := range e.images {
		e.work = e.work[:0]
		for _, line := range lines {
			e.work = append(e.work, image[line])
		}
		slices.Sort(e.work)
		switch slices.Compare(e.work, e.least) {
		case -1:
			e.least, e.work, fixed = e.work, e.least, 1
		case 0:
			fixed++
		}
	}
	e.key = e.key[:0]
	for _, line := range e.least {
		e.key = binary.LittleEndian.AppendUint32(e.key, uint32(line))
	}
	e.next.add(e.key, stored{lines, fixed})
}
