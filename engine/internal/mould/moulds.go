package mould

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"kreski/engine/starts"
	"kreski/model"
)

const (
	// maxSpan bounds the kept dots each way, since every centre among them is tried.
	maxSpan = 100
	// leeway is how far beyond the kept dots a centre or a new dot is looked for.
	leeway = 4
	// most bounds the moulds. Those that leave the most dots to place, nearest the kept ones, come first.
	most = 256
)

// Moulds are those of one set of constraints. There is at least one, and each has a start.
type Moulds []*Mould

// For returns the moulds for starts of just that many dots, or says why there is no such start.
// Without kept dots, their centres are where Shift puts a start's.
func For(c starts.Constraints, dots int) (Moulds, error) {
	if err := validate(c, dots); err != nil {
		return nil, err
	}
	placed, fewest := place(c, dots)
	switch {
	case fewest == math.MaxInt:
		return nil, fmt.Errorf("the kept dots and their images under the symmetry %q do not fit in %d x %d", c.Symmetry, c.Width, c.Height)
	case fewest > dots:
		return nil, fmt.Errorf("the kept dots and their images under the symmetry %q are at least %d dots, and the start has %d", c.Symmetry, fewest, dots)
	}
	var moulds Moulds
	for _, m := range placed {
		if m.findOrbits(); m.stock.makes(m.Spare) {
			moulds = append(moulds, m)
		}
	}
	if moulds == nil {
		fewer := 1
		for !slices.ContainsFunc(placed, func(m *Mould) bool { return m.stock.makes(m.Spare - fewer) }) {
			fewer++
		}
		return nil, fmt.Errorf("no start of %d dots has %v: the nearest number below is %d", dots, c, dots-fewer)
	}
	return moulds, nil
}

func validate(c starts.Constraints, dots int) error {
	if err := (model.Layout{Dots: c.Keep}).Validate(); err != nil {
		return err
	}
	lo, hi := model.Bounds(c.Keep)
	width, height := hi.X-lo.X+1, hi.Y-lo.Y+1
	switch {
	case c.Symmetry > starts.Full:
		return errors.New("unknown symmetry")
	case c.Boxed() && (min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > model.MaxRegionSide):
		return fmt.Errorf("the box is %d x %d, and each side must be from 1 to %d", c.Width, c.Height, model.MaxRegionSide)
	case c.Boxed() && dots > c.Width*c.Height:
		return fmt.Errorf("%d dots do not fit in %d x %d", dots, c.Width, c.Height)
	case len(c.Keep) > dots:
		return fmt.Errorf("there are %d dots to keep, and the start has only %d", len(c.Keep), dots)
	case c.Boxed() && (width > c.Width || height > c.Height):
		return fmt.Errorf("the kept dots span %d x %d, and do not fit in %d x %d", width, height, c.Width, c.Height)
	case max(width, height) > maxSpan:
		return fmt.Errorf("the kept dots span %d x %d, and the limit is %d each way", width, height, maxSpan)
	case max(-lo.X, -lo.Y, hi.X, hi.Y) > model.MaxCoordinate/2:
		return fmt.Errorf("the kept dots pass the limit of %d for their coordinates", model.MaxCoordinate/2)
	}
	return nil
}

// place tries each centre. It returns moulds with no orbits yet, and the fewest dots that the kept ones need.
func place(c starts.Constraints, dots int) (placed Moulds, fewest int) {
	lo, hi := model.Bounds(c.Keep)
	middle, first, last := lo.Add(hi), model.Point{}, model.Point{X: 1, Y: 1}
	if len(c.Keep) > 0 {
		// A quarter-turn can carry one kept dot to another about a centre as far off as this.
		reach := 2 * (max(hi.X-lo.X, hi.Y-lo.Y) + leeway)
		first, last = middle.Sub(model.Point{X: reach, Y: reach}), middle.Add(model.Point{X: reach, Y: reach})
	}
	var centres []model.Point
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			centres = append(centres, model.Point{X: x, Y: y})
		}
	}
	far := func(p model.Point) int { d := p.Sub(middle); return d.X*d.X + d.Y*d.Y }
	slices.SortStableFunc(centres, func(a, b model.Point) int { return far(a) - far(b) })
	fewest, seen := math.MaxInt, map[[model.Symmetries]model.Point]bool{}
	for _, centre := range centres {
		for _, group := range c.Symmetry.Groups() {
			m := &Mould{constraints: c, group: group, centre: centre}
			if !m.distinct(seen) {
				continue
			}
			if kept, inside := m.closure(c.Keep); inside {
				m.Kept, m.Spare, fewest = kept, dots-len(kept), min(fewest, len(kept))
				at, _ := slices.BinarySearchFunc(placed, m.Spare-1, func(o *Mould, spare int) int { return cmp.Compare(spare, o.Spare) })
				if m.Spare >= 0 && at < most {
					placed = slices.Insert(placed, at, m)[:min(len(placed)+1, most)]
				}
			}
		}
	}
	return placed, fewest
}

// distinct reports whether the group carries points to points, and the mould has starts that no other has.
func (m *Mould) distinct(seen map[[model.Symmetries]model.Point]bool) bool {
	var shifts [model.Symmetries]model.Point
	var movesX, movesY bool
	for _, turn := range m.group {
		shift, unit := m.centre.Sub(turn.Apply(m.centre)), model.Point{X: 1, Y: 2}
		if (shift.X|shift.Y)&1 != 0 {
			return false
		}
		shifts[turn] = shift.Add(turn.Apply(unit)).Add(turn.Apply(unit)).Add(model.Point{X: 1}) // odd, and so never the zero of a turn that is absent
		movesX, movesY = movesX || turn.Apply(unit).X != unit.X, movesY || turn.Apply(unit).Y != unit.Y
	}
	if c := m.constraints; c.Boxed() {
		// Along a mirror, a centre that narrows the box gains nothing.
		return (movesX || (m.centre.X+c.Width)&1 == 1) && (movesY || (m.centre.Y+c.Height)&1 == 1)
	}
	known := seen[shifts]
	seen[shifts] = true
	return !known
}

// findOrbits looks far enough for a loose start around the kept dots, or for one that fills a narrow box.
func (m *Mould) findOrbits() {
	dots := len(m.Kept) + m.Spare
	reach := max(int(math.Sqrt(float64(dots))), m.reach())
	across := model.Point{X: reach + leeway, Y: reach + leeway}
	if c := m.constraints; c.Boxed() {
		across = model.Point{X: min(max(across.X, dots/c.Height+1), c.Width), Y: min(max(across.Y, dots/c.Width+1), c.Height)}
	}
	for y := -across.Y; y <= across.Y; y++ {
		for x := -across.X; x <= across.X; x++ {
			p := m.Centre().Add(model.Point{X: x, Y: y})
			if orbit := m.images(p); orbit != nil && orbit[0] == p && !has(m.Kept, p) {
				m.orbits = append(m.orbits, orbit)
				m.stock[len(orbit)]++
			}
		}
	}
}

// Shift is what carries a start that meets the constraints to where a mould holds it.
func (ms Moulds) Shift(start []model.Point) model.Point {
	if len(ms[0].Kept) > 0 {
		return model.Point{}
	}
	lo, hi := model.Bounds(start)
	return model.Point{X: -((lo.X + hi.X) >> 1), Y: -((lo.Y + hi.Y) >> 1)}
}

// Order is the number of rotations and reflections that keep each start.
func (ms Moulds) Order() int { return len(ms[0].group) }

// Any returns one at random. Where kept dots allow many, it is most often an early one.
func (ms Moulds) Any(random *rand.Rand) *Mould {
	share := random.Float64()
	if len(ms[0].Kept) > 0 {
		share *= share
	}
	return ms[int(share*float64(len(ms)))]
}

// Holding returns one at random of those that hold the dots, or nil.
func (ms Moulds) Holding(dots []model.Point, random *rand.Rand) *Mould {
	for _, i := range random.Perm(len(ms)) {
		if ms[i].Holds(dots) {
			return ms[i]
		}
	}
	return nil
}

// MoreThan reports whether more starts than that are made of the orbits near each centre. Some may be congruent.
func (ms Moulds) MoreThan(limit int) bool {
	all := 0.0
	for _, m := range ms {
		if all += m.count(); all > float64(limit) {
			return true
		}
	}
	return false
}

// list returns those starts, or nil if they are more than limit.
func (ms Moulds) list(limit int) (list [][]model.Point) {
	if ms.MoreThan(limit) {
		return nil
	}
	for _, m := range ms {
		m.each(func(start []model.Point) { list = append(list, start) })
	}
	return list
}

// key is the same for two starts exactly when they are congruent.
func key(start []model.Point) string {
	var bytes []byte
	for _, p := range model.Canonical(start) {
		bytes = binary.AppendVarint(binary.AppendVarint(bytes, int64(p.X)), int64(p.Y))
	}
	return string(bytes)
}
