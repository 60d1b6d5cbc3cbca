package check

import (
	"errors"
	"fmt"
	"math"

	"kreski/certificates"
	"kreski/model"
)

// This file decodes a numbers step. No choice made here bears on soundness: any
// prices and offsets give a true bound, once stripshares.go has checked their signs.

// A numberTable is the corrections and offsets of one numbers step. It holds only
// what was live, and so takes no more room than the step did in its frame.
type numberTable struct {
	rectangle
	// live lists features in order. Before them come the priced points, each as its index less the rectangle's size.
	live   []int32
	values []int32
}

// A numberReader reads the numbers steps of one frame.
type numberReader struct {
	previous numberTable
	lists    []int32 // holds every table's live
	// The buffers of the latest weights.
	mu, corrections []int32
	occupied        []bool
}

// load reads the lists of a numbers step, and leaves its shares in the model.
func (r *numberReader) load(in *certificates.TreeReader, head certificates.Numbers, above numberTable, c *stripCase, priced bool, m *stripModel) (weights, error) {
	base := [...]numberTable{{rectangle: c.rectangle}, r.previous, above}[head.Base]
	if base.rectangle != c.rectangle {
		return weights{}, fmt.Errorf("its base %d is no numbers step of the same width and height", head.Base)
	}
	m.layOut(c.rectangle)
	w, first := weights{scale: int64(head.Scale), lambda: int64(head.Lambda)}, len(r.lists)
	if priced {
		r.corrections = append(r.corrections[:0], make([]int32, c.size())...)
		w.corrections = r.corrections
		r.listPriced(c)
	}
	prices := len(r.lists) - first
	r.listOpen(c, m, dotKind, 0)
	for d := range model.Directions {
		r.listOpen(c, m, pairKind+int(d), c.stride(d))
	}
	for d := range model.Directions {
		r.listLines(c, m, &w, d)
	}
	if err := r.readMu(in, c, m); err != nil {
		return w, err
	}
	w.mu = r.mu
	table := numberTable{rectangle: c.rectangle, live: r.lists[first:]}
	if err := table.read(in, head, base, m); err != nil {
		return w, err
	}
	r.previous = table
	for i, point := range table.live[:prices] {
		w.corrections[int(point)+c.size()] = table.values[i]
	}
	if err := m.divideEvenly(c, &w); err != nil {
		return w, err
	}
	offsets := table.values[prices:]
	for _, feature := range table.live[prices:] {
		offsets = m.shift(int(feature), offsets)
	}
	return w, nil
}

func (r *numberReader) listPriced(c *stripCase) {
	for point, mark := range c.points {
		if mark&(banned|starting) == 0 {
			r.lists = append(r.lists, int32(point-c.size()))
		}
	}
}

// listOpen lists the dots or the pairs of one kind whose first point is open, and the one a stride on.
func (r *numberReader) listOpen(c *stripCase, m *stripModel, kind, stride int) {
	first := m.feature(kind, 0)
	for i, mark := range c.points {
		if mark == 0 && m.features[first+i].strips > 0 && c.points[i+stride] == 0 {
			r.lists = append(r.lists, int32(first+i))
		}
	}
}

// listLines lists the lines of one direction that can be drawn.
func (r *numberReader) listLines(c *stripCase, m *stripModel, w *weights, d model.Direction) {
	first, stride := m.feature(lineKind+int(d), 0), c.stride(d)
	for i, mark := range c.points {
		if mark != banned && m.features[first+i].strips > 0 && w.drawable(c, i, stride) {
			r.lists = append(r.lists, int32(first+i))
		}
	}
}

// readMu reads a multiplier for each pinned diagonal with no present point, and lists its being empty as live.
func (r *numberReader) readMu(in *certificates.TreeReader, c *stripCase, m *stripModel) error {
	diagonals := c.trackCount(model.Falling)
	r.mu = append(r.mu[:0], make([]int32, 2*diagonals)...)
	r.occupied = append(r.occupied[:0], make([]bool, 2*diagonals)...)
	for y := range c.height {
		for x, mark := range c.points[y*c.width:][:c.width] {
			if mark&present != 0 {
				r.occupied[x+c.height-1-y], r.occupied[diagonals+x+y] = true, true
			}
		}
	}
	for i, occupied := range r.occupied {
		if d, track := model.Falling+model.Direction(i/diagonals), i%diagonals; !occupied && c.pinned(d, track) {
			mu, err := in.Take(1)
			if err != nil {
				return err
			}
			r.mu[i], r.lists = mu[0], append(r.lists, int32(m.feature(emptyKind+int(d), track)))
		}
	}
	return nil
}

// entryWidth is the number of values that an entry of a table's live has.
func (m *stripModel) entryWidth(entry int32) int {
	if entry < 0 {
		return 1
	}
	return int(m.features[entry].strips) - 1
}

// read takes the changes for what is live, and turns them into values where they lie.
func (t *numberTable) read(in *certificates.TreeReader, head certificates.Numbers, base numberTable, m *stripModel) (err error) {
	count := 0
	for _, entry := range t.live {
		count += m.entryWidth(entry)
	}
	if t.values, err = in.Take(count); err != nil {
		return fmt.Errorf("the case needs %d changes: %w", count, err)
	}
	// Each unit serves the entries below its limit.
	units := [...]int32{head.PriceUnit, head.DotUnit, head.PairUnit, head.LineUnit, head.RestUnit}
	limits := [...]int{0, m.feature(pairKind, 0), m.feature(lineKind, 0), m.feature(pinchKind, 0), m.feature(kinds, 0)}
	var zeros [7]int32
	changes, class := t.values, 0
	for _, entry := range t.live {
		for int(entry) >= limits[class] {
			class++
		}
		for len(base.live) > 0 && base.live[0] < entry {
			base.live, base.values = base.live[1:], base.values[m.entryWidth(base.live[0]):]
		}
		n, from := m.entryWidth(entry), zeros[:]
		if len(base.live) > 0 && base.live[0] == entry {
			from, base.live, base.values = base.values, base.live[1:], base.values[n:]
		}
		for k, change := range changes[:n] {
			value := int64(from[k]) + int64(units[class])*int64(change)
			if value < -math.MaxInt32 || value > math.MaxInt32 {
				return errors.New("an offset or a price's correction is not below 2^31 in size")
			}
			changes[k] = int32(value)
		}
		changes = changes[n:]
	}
	return nil
}
