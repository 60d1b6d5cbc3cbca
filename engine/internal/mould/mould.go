// Package mould lists, samples and varies the starts that meet some constraints.
//
// A symmetric start is symmetric about the middle of its bounding box, and fits any box that
// it fits at all with that put on the same middle. So a choice of the middle and of the
// group, a mould, settles everything: the starts are then the unions of whole orbits.
package mould

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"kreski/engine/starts"
	"kreski/model"
)

// Mould is one placing of the symmetry and the box. It never changes, so threads share it.
type Mould struct {
	constraints starts.Constraints
	group       []model.Symmetry
	// centre is doubled, since it may lie between points.
	centre model.Point
	// Kept are the kept dots with their images, and Spare is the number of dots still to place.
	Kept  []model.Point
	Spare int
	// orbits are those near the centre that are in the box and not kept.
	orbits [][]model.Point
	stock  stock
}

// stock counts orbits by their size, which is 1, 2, 4 or 8.
type stock [model.Symmetries + 1]int

// makes reports whether some of the orbits have just that many points. Each size divides the next, so greed finds them.
func (s stock) makes(dots int) bool {
	for size := len(s) - 1; size > 0 && dots > 0; size /= 2 {
		dots -= size * min(s[size], dots/size)
	}
	return dots == 0
}

// Centre is the point at the centre, or next to it.
func (m *Mould) Centre() model.Point { return model.Point{X: m.centre.X >> 1, Y: m.centre.Y >> 1} }

// reach is the most steps from the centre to a kept dot.
func (m *Mould) reach() (steps int) {
	for _, p := range m.Kept {
		steps = max(steps, m.distance(p)/2)
	}
	return steps
}

// offset is twice the step from the centre to a point.
func (m *Mould) offset(p model.Point) model.Point { return p.Add(p).Sub(m.centre) }

// distance is twice that from the centre, in king's moves.
func (m *Mould) distance(p model.Point) int {
	d := m.offset(p)
	return max(d.X, -d.X, d.Y, -d.Y)
}

// images lists a point's images once each and in order, or is nil if one is outside the box.
func (m *Mould) images(p model.Point) []model.Point {
	images := make([]model.Point, 0, len(m.group))
	for _, turn := range m.group {
		d, c := turn.Apply(m.offset(p)), m.constraints
		if c.Boxed() && (max(d.X, -d.X) >= c.Width || max(d.Y, -d.Y) >= c.Height) {
			return nil
		}
		images = append(images, model.Point{X: (d.X + m.centre.X) / 2, Y: (d.Y + m.centre.Y) / 2})
	}
	slices.SortFunc(images, model.Point.Compare)
	return slices.Compact(images)
}

// Orbit lists the dots that a start has if it has this one, which must not be kept. It is nil if none has it.
func (m *Mould) Orbit(p model.Point) []model.Point {
	orbit, rest := m.images(p), m.stock
	if rest[len(orbit)] = max(rest[len(orbit)]-1, 0); !rest.makes(m.Spare - len(orbit)) {
		return nil
	}
	return orbit
}

// closure lists the kept dots and these, with their images. It reports false if one is outside the box.
func (m *Mould) closure(dots []model.Point) (all []model.Point, inside bool) {
	all, inside = slices.Clone(m.Kept), true
	for _, p := range dots {
		images := m.images(p)
		all, inside = append(all, images...), inside && images != nil
	}
	slices.SortFunc(all, model.Point.Compare)
	return slices.Compact(all), inside
}

// Holds reports whether these dots and their images are in the box, and few enough for a start.
func (m *Mould) Holds(dots []model.Point) bool {
	var placed []model.Point
	for _, p := range dots {
		if !has(m.Kept, p) && !slices.Contains(placed, p) {
			images := m.images(p)
			if placed = append(placed, images...); images == nil || len(placed) > m.Spare {
				return false
			}
		}
	}
	return true
}

func has(sorted []model.Point, p model.Point) bool {
	_, found := slices.BinarySearchFunc(sorted, p, model.Point.Compare)
	return found
}

// Complete returns a start that has these dots, or nil. It adds the orbits that cost least.
func (m *Mould) Complete(dots []model.Point, cost func(orbit []model.Point) float64) []model.Point {
	start, inside := m.closure(dots)
	lacking := len(m.Kept) + m.Spare - len(start)
	if !inside || lacking < 0 {
		return nil
	} else if lacking == 0 {
		return start
	}
	type offer struct {
		orbit []model.Point
		cost  float64
	}
	offers := make([]offer, 0, len(m.orbits))
	var left stock
	for _, orbit := range m.orbits {
		if !has(start, orbit[0]) {
			offers = append(offers, offer{orbit, cost(orbit)})
			left[len(orbit)]++
		}
	}
	slices.SortFunc(offers, func(a, b offer) int { return cmp.Compare(a.cost, b.cost) })
	for _, o := range offers {
		if left[len(o.orbit)]--; left.makes(lacking - len(o.orbit)) {
			start, lacking = append(start, o.orbit...), lacking-len(o.orbit)
		}
	}
	if lacking != 0 {
		return nil
	}
	return model.Sorted(start)
}

// within is a cost that takes orbits at random up to that distance, and then the nearest.
func (m *Mould) within(distance int, random *rand.Rand) func([]model.Point) float64 {
	return func(orbit []model.Point) float64 {
		return random.Float64() + float64(max(m.distance(orbit[0])-distance, 0))
	}
}

// Sample returns a start at random. It is compact, since a sparse one has no moves.
func (m *Mould) Sample(random *rand.Rand) []model.Point {
	side := math.Sqrt(float64(len(m.Kept) + m.Spare))
	return m.Complete(nil, m.within(int(side*(1+random.Float64())), random))
}

// vary returns a start that has all but an orbit or two of another, which the mould holds.
func (m *Mould) vary(start []model.Point, random *rand.Rand) []model.Point {
	extent := 0
	for _, p := range start {
		extent = max(extent, m.distance(p))
	}
	start = slices.Clone(start)
	for gone := 1 + random.IntN(3)/2; gone > 0 && len(start) > 0; gone-- {
		orbit := m.images(start[random.IntN(len(start))])
		start = slices.DeleteFunc(start, func(p model.Point) bool { return slices.Contains(orbit, p) })
	}
	return m.Complete(start, m.within(extent+2, random))
}

// count is the number of starts that are made of the orbits near the centre.
func (m *Mould) count() float64 {
	ways := make([]float64, m.Spare+1)
	ways[0] = 1
	for _, orbit := range m.orbits {
		for dots := m.Spare; dots >= len(orbit); dots-- {
			ways[dots] += ways[dots-len(orbit)]
		}
	}
	return ways[m.Spare]
}

// each visits those starts.
func (m *Mould) each(visit func(start []model.Point)) {
	var grow func(start []model.Point, orbits [][]model.Point, left stock)
	grow = func(start []model.Point, orbits [][]model.Point, left stock) {
		lacking := len(m.Kept) + m.Spare - len(start)
		if lacking == 0 {
			visit(model.Sorted(start))
			return
		}
		for i, orbit := range orbits {
			if left[len(orbit)]--; left.makes(lacking - len(orbit)) {
				grow(append(start, orbit...), orbits[i+1:], left)
			}
		}
	}
	grow(slices.Clone(m.Kept), m.orbits, m.stock)
}
