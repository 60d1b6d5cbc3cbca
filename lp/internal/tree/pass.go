// Package tree grows the tree of a strip proof. It works in passes: each reads
// one whole proof and writes a better one, re-opening only the leaves that are
// above its goal. docs/prover.md describes the method.
package tree

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"kreski/certificates"
	"kreski/lp/internal/strips"
	"kreski/lp/internal/workdir"
)

// A task is a case to close.
type task struct {
	strips.Case
	guess *strips.Guess
	// done is what an interrupted run of this pass has closed of the case.
	done *certificates.Branch
	// weight is the case's part of the pass, for showing progress.
	weight float64
}

// A batch is what a pass takes in at once: a record of an earlier proof, or a bare case.
type batch struct {
	record workdir.Record
	bare   *strips.Case
	// wanted picks the record's leaves by their place in it. Nil takes all.
	wanted func(leaf int) bool
	weight float64
}

// A feed returns the batches of a pass in turn, and then io.EOF.
type feed func() (batch, error)

// A pass closes every case of its feed at its goal, on all workers.
type pass struct {
	bound atomic.Int64 // it may rise while the pass runs
	aim   int
	out   *workdir.Log
	done  certificates.Cover

	hungry   atomic.Int32 // the workers that wait for a task
	progress atomic.Int64 // the weight closed, in units of wholeWeight

	mutex    sync.Mutex
	changed  sync.Cond
	next     feed // nil once it has ended
	spare    []task
	finished bool
}

const wholeWeight = 1 << 60

func (p *pass) goal() strips.Goal { return strips.Goal{Bound: int(p.bound.Load()), Aim: p.aim} }

func (p *pass) fraction() float64 { return float64(p.progress.Load()) / wholeWeight }

func (p *pass) credit(weight float64) { p.progress.Add(int64(weight * wholeWeight)) }

// recall finds what an interrupted run of the pass has closed.
func (p *pass) recall(ctx context.Context) error {
	return eachRecord(ctx, p.out, func(r workdir.Record) error {
		return r.Frame.EachLeaf(func(box certificates.Box, leaf certificates.Leaf) error { return p.done.Close(box, leaf.Path) })
	})
}

// run returns nil only if every case is closed and written.
func (p *pass) run(ctx context.Context, workers []*worker) error {
	p.changed.L = &p.mutex
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var running sync.WaitGroup
	var failed atomic.Bool
	for _, w := range workers {
		running.Go(func() {
			if err := w.work(ctx, p, len(workers)); err != nil {
				failed.Store(true)
				fail(err)
				p.finish()
			}
		})
	}
	if running.Wait(); !failed.Load() {
		return nil
	}
	return context.Cause(ctx)
}

func (p *pass) finish() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.finished = true
	p.changed.Broadcast()
}

// take returns a batch or else a spare task, waiting if need be, or io.EOF once all workers wait.
func (p *pass) take(workers int) (*batch, task, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.next != nil {
		if b, err := p.next(); !errors.Is(err, io.EOF) {
			return &b, task{}, err
		}
		p.next = nil
	}
	p.hungry.Add(1)
	for len(p.spare) == 0 && !p.finished {
		if int(p.hungry.Load()) == workers {
			p.finished = true
			p.changed.Broadcast()
			break
		}
		p.changed.Wait()
	}
	if p.finished {
		return nil, task{}, io.EOF
	}
	p.hungry.Add(-1)
	t := p.spare[0]
	p.spare = p.spare[1:]
	return nil, t, nil
}

// offer hands a task to a waiting worker, and reports whether there was one.
func (p *pass) offer(t task) bool {
	if p.hungry.Load() == 0 {
		return false
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if int(p.hungry.Load()) <= len(p.spare) {
		return false
	}
	p.spare = append(p.spare, t)
	p.changed.Signal()
	return true
}

// doneOf finds what is already closed of the case at the end of a path.
func (p *pass) doneOf(box certificates.Box, path []certificates.Turn) *certificates.Branch {
	b := p.done.Root(box)
	for _, turn := range path {
		if b == nil || b.Closed() {
			break
		}
		_, sides := b.Split()
		b = sides[turn.Side]
	}
	return b
}
