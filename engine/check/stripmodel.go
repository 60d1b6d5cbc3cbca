package check

import (
	"errors"
	"fmt"
	"slices"

	"kreski/certificates"
	"kreski/model"
)

// The kinds of feature, in the order of a certificate. A pair, a line or a pinch
// adds the direction from its first dot to its second, and an empty track its own.
const (
	dotKind   = 0
	pairKind  = 1
	lineKind  = 5
	pinchKind = 9
	emptyKind = 13
	kinds     = 17
)

// The shares that one step can earn. A and B are the strip's two tracks.
const (
	dotA     = iota // each slot for B follows the one for A
	alongA   = 2    // the pair along the track
	lineA    = 4    // the line that starts at the track's previous point
	crossA   = 6    // the pair from the track's previous point to the other's new one
	pinchA   = 8    // the pinch on those two dots
	rung     = 10   // the pair of the two new points
	numSlots = 11
)

// A share is one strip's part of one feature. The zero share stands for no feature.
type share struct{ feature, nth int32 }

type stripStep struct {
	points [2]model.Point
	shares [numSlots]share
}

type strip struct {
	direction model.Direction
	track     int // A's number; B's is one more
	steps     []stripStep
	empty     [2]share
}

// A stripModel is the strips of one box, and the shares of one leaf. A feature's
// shares are counted as the strips ask for them, so each is used exactly once.
type stripModel struct {
	box     certificates.Box
	places  int // features of each kind: one for each point, or for each track
	strips  []strip
	steps   []stripStep
	seen    []int32 // by feature: the number of strips that see it
	values  [][8]int64
	offsets int
}

func trackCount(box certificates.Box, d model.Direction) int {
	return [...]int{box.Height, box.Width, box.Width + box.Height - 1, box.Width + box.Height - 1}[d]
}

// trackPoint is the point of a track whose x is i, or for a column whose y is.
func trackPoint(box certificates.Box, d model.Direction, track, i int) model.Point {
	return [...]model.Point{{X: i, Y: track}, {X: track, Y: i}, {X: i, Y: i + box.Height - 1 - track}, {X: i, Y: track - i}}[d]
}

// take gives the asking strip its share of a feature.
func (m *stripModel) take(kind, place int) share {
	feature := 1 + kind*m.places + place
	m.seen[feature]++
	return share{int32(feature), m.seen[feature] - 1}
}

// takeBetween is take for a pair or a pinch on two points, if they are neighbours in the box.
func (m *stripModel) takeBetween(c *stripCase, kind int, p, q model.Point) share {
	if q.X < p.X || q.X == p.X && q.Y < p.Y {
		p, q = q, p
	}
	for d := range model.Directions {
		if p.Step(d, 1) == q && c.holds(p) && c.holds(q) {
			return m.take(kind+int(d), c.index(p))
		}
	}
	return share{}
}

func (m *stripModel) build(c *stripCase) {
	m.box, m.places, m.strips = c.Box, c.Width*c.Height, m.strips[:0]
	// Room for every step at once, or the strips would keep each outgrown array alive.
	m.steps = slices.Grow(m.steps[:0], 4*(c.Width+2)*(c.Height+2))
	m.seen = append(m.seen[:0], make([]int32, 1+kinds*m.places)...)
	m.values = append(m.values[:0], make([][8]int64, len(m.seen))...)
	for d := range model.Directions {
		for track := -1; track < trackCount(c.Box, d); track++ {
			m.addStrip(c, d, track)
		}
	}
	m.offsets = 0
	for _, n := range m.seen {
		m.offsets += max(0, int(n)-1)
	}
}

func (m *stripModel) addStrip(c *stripCase, d model.Direction, track int) {
	s, first := strip{direction: d, track: track}, len(m.steps)
	for i := 0; i <= max(c.Width, c.Height); i++ {
		was := [2]model.Point{trackPoint(c.Box, d, track, i-1), trackPoint(c.Box, d, track+1, i-1)}
		now := [2]model.Point{was[0].Step(d, 1), was[1].Step(d, 1)}
		if !c.holds(was[0]) && !c.holds(was[1]) && !c.holds(now[0]) && !c.holds(now[1]) {
			continue // from no dots to no dots: nothing changes and nothing is earned
		}
		step := stripStep{points: now}
		step.shares[rung] = m.takeBetween(c, pairKind, now[0], now[1])
		for t := range 2 {
			if c.holds(now[t]) {
				step.shares[dotA+t] = m.take(dotKind, c.index(now[t]))
			}
			if c.holds(was[t]) && c.holds(was[t].Step(d, 4)) {
				step.shares[lineA+t] = m.take(lineKind+int(d), c.index(was[t]))
			}
			step.shares[alongA+t] = m.takeBetween(c, pairKind, was[t], now[t])
			step.shares[crossA+t] = m.takeBetween(c, pairKind, was[t], now[1-t])
			if d < model.Falling { // only two rows or two columns hold a whole square
				step.shares[pinchA+t] = m.takeBetween(c, pinchKind, was[t], now[1-t])
			}
		}
		m.steps = append(m.steps, step)
	}
	s.steps = m.steps[first:]
	for t := range 2 {
		if d >= model.Falling && 0 <= track+t && track+t < trackCount(c.Box, d) {
			s.empty[t] = m.take(emptyKind+int(d), track+t)
		}
	}
	m.strips = append(m.strips, s)
}

// load checks a leaf's multipliers and works out its shares. Whatever the offsets,
// the last share of a feature makes them add up to its coefficient.
func (m *stripModel) load(c *stripCase, leaf certificates.Leaf) error {
	if m.box != c.Box {
		m.build(c)
	}
	diagonals := trackCount(c.Box, model.Falling)
	switch {
	case leaf.Scale <= 0 || leaf.Lambda < 0:
		return errors.New("the scale must be positive, and the budget's multiplier not negative")
	case len(leaf.Mu) != 2*diagonals || len(leaf.Offsets) != m.offsets:
		return fmt.Errorf("the box needs %d multipliers and %d offsets", 2*diagonals, m.offsets)
	}
	for i, mu := range leaf.Mu {
		d, track := model.Falling+model.Direction(i/diagonals), i%diagonals
		if mu < 0 || mu > 0 && !c.pinned(d, track) {
			return fmt.Errorf("the multiplier of %v track %d is negative, or the track is not pinned", d, track)
		}
	}
	offsets := leaf.Offsets
	for kind := range kinds {
		for place := range m.places {
			feature := 1 + kind*m.places + place
			n := int(m.seen[feature])
			if n == 0 {
				continue // it does not fit in the box
			}
			rest := m.coefficient(kind, place, leaf)
			even := rest / int64(n)
			for k, offset := range offsets[:n-1] {
				m.values[feature][k] = even + int64(offset)
				rest -= m.values[feature][k]
			}
			m.values[feature][n-1], offsets = rest, offsets[n-1:]
		}
	}
	return nil
}

// coefficient is a feature's weight in
//
//	S*lines + lambda*(lines - dots) + sum of mu[t]*(pinches(t) - empty(t)).
//
// With lambda*B added, that is at least S*lines: dots - lines <= B, and a connected
// drawing can only get past an empty pinned diagonal through a pinch.
func (m *stripModel) coefficient(kind, place int, leaf certificates.Leaf) int64 {
	switch {
	case kind == dotKind:
		return -int64(leaf.Lambda)
	case kind < lineKind:
		return 0
	case kind < pinchKind:
		return int64(leaf.Scale) + int64(leaf.Lambda)
	}
	falling, rising := leaf.Mu[:len(leaf.Mu)/2], leaf.Mu[len(leaf.Mu)/2:]
	// A pinch jumps the track through the point to the right of its first dot.
	x, y := place%m.box.Width+1, place/m.box.Width
	switch kind {
	case pinchKind + int(model.Falling):
		return int64(rising[x+y])
	case pinchKind + int(model.Rising):
		return int64(falling[x+m.box.Height-1-y])
	case emptyKind + int(model.Falling):
		return -int64(falling[place])
	}
	return -int64(rising[place])
}

func (m *stripModel) value(s share) int64 { return m.values[s.feature][s.nth] }
