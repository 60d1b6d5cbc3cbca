package tree

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"kreski/certificates"
	"kreski/lp/internal/strips"
	"kreski/lp/internal/workdir"
	"kreski/model"
)

const (
	// A frame ends at this many numbers, or at this age, so that a kill loses little.
	frameNumbers = 1 << 20
	frameAge     = 10 * time.Second
)

// StuckError ends a pass that met a case which it could neither close nor split.
type StuckError struct {
	box   certificates.Box
	lines int
}

func (e *StuckError) Error() string {
	return fmt.Sprintf("a case of the box %v allows %d lines and cannot be split further, so any smaller bound is probably false", e.box, e.lines)
}

// A worker closes cases depth first, so that each leaf is like the one before it in the frame.
type worker struct {
	claim  model.Claim
	solver *strips.Solver
	stack  []task

	frame  certificates.LeafWriter
	record workdir.Record
	opened time.Time
}

func (w *worker) work(ctx context.Context, p *pass, workers int) error {
	w.stack, w.record = nil, workdir.Record{}
	for {
		err := context.Cause(ctx)
		switch {
		case err != nil:
		case len(w.stack) == 0:
			err = w.refill(p, workers)
		case len(w.stack) > 1 && p.offer(w.stack[0]):
			w.stack = slices.Delete(w.stack, 0, 1)
		default:
			top := len(w.stack) - 1
			t := w.stack[top]
			w.stack = slices.Delete(w.stack, top, top+1)
			err = w.solve(ctx, p, t)
		}
		if err == nil && time.Since(w.opened) > frameAge {
			err = w.flush(p)
		}
		if errors.Is(err, io.EOF) {
			return w.flush(p)
		}
		if err != nil {
			// What is closed stays closed for the next run. The first fault is the one to report.
			_ = w.flush(p)
			return err
		}
	}
}

func (w *worker) refill(p *pass, workers int) error {
	// A worker may wait long for a task.
	if p.hungry.Load() > 0 {
		if err := w.flush(p); err != nil {
			return err
		}
	}
	b, t, err := p.take(workers)
	switch {
	case err != nil:
		return err
	case b == nil:
		w.stack = append(w.stack, t)
	case b.bare != nil:
		w.stack = append(w.stack, task{Case: *b.bare, done: p.doneOf(b.bare.Box, b.bare.Path), weight: b.weight})
	case p.done.Root(b.record.Box).Closed():
		p.credit(b.weight)
	case b.wanted == nil && b.record.Bound <= p.goal().Bound && p.done.Root(b.record.Box) == nil:
		p.credit(b.weight)
		return p.out.Append(b.record)
	default:
		return w.reopen(p, b)
	}
	return nil
}

// reopen turns a record's leaves into tasks that start from their own numbers.
func (w *worker) reopen(p *pass, b *batch) error {
	place := 0
	err := b.record.Frame.EachLeaf(func(box certificates.Box, leaf certificates.Leaf) error {
		if place++; b.wanted == nil || b.wanted(place-1) {
			w.stack = append(w.stack, task{Case: strips.Follow(w.claim, box, leaf.Path), guess: strips.GuessFrom(leaf), done: p.doneOf(box, leaf.Path)})
		}
		return nil
	})
	for i := range w.stack {
		w.stack[i].weight = b.weight / float64(len(w.stack))
	}
	slices.Reverse(w.stack)
	return err
}

func (w *worker) solve(ctx context.Context, p *pass, t task) error {
	if t.done.Closed() {
		p.credit(t.weight)
		return nil
	}
	if t.done != nil {
		split, sides := t.done.Split()
		w.branch(t, split, sides)
		return nil
	}
	if t.Box != w.record.Box {
		if err := w.flush(p); err != nil {
			return err
		}
		w.record.Box = t.Box
		w.frame.Reset(t.Box)
	}
	goal := p.goal()
	if room := t.Room(); room <= goal.Aim {
		return w.close(p, t, certificates.Leaf{Path: t.Path}, room)
	}
	w.solver.Load(t.Case, t.guess)
	leaf, bound := w.solver.Close(ctx, goal, w.frame.Offsets())
	if bound <= goal.Bound {
		return w.close(p, t, leaf, bound)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	split, found := w.solver.Choose()
	if !found || len(t.Path) == certificates.MaxDepth {
		return &StuckError{t.Box, bound}
	}
	t.guess = w.solver.Guess()
	w.branch(t, split, [2]*certificates.Branch{})
	return nil
}

func (w *worker) branch(t task, split model.Point, done [2]*certificates.Branch) {
	for side := 1; side >= 0; side-- {
		w.stack = append(w.stack, task{t.Child(certificates.Turn{Point: split, Side: side}), t.guess, done[side], t.weight / 2})
	}
}

func (w *worker) close(p *pass, t task, leaf certificates.Leaf, bound int) error {
	if w.record.Leaves == 0 {
		w.opened = time.Now()
	}
	if err := w.frame.Add(leaf); err != nil {
		w.record = workdir.Record{}
		return err
	}
	w.record.Add(tallyOf(t.Box, leaf, bound))
	p.credit(t.weight)
	if w.frame.Len() > frameNumbers {
		return w.flush(p)
	}
	return nil
}

func (w *worker) flush(p *pass) (err error) {
	record := w.record
	if record.Leaves == 0 {
		return nil
	}
	record.Frame, err = w.frame.Frame()
	w.record.Tally = workdir.Tally{}
	w.frame.Reset(record.Box)
	if err != nil {
		return err
	}
	return p.out.Append(record)
}
