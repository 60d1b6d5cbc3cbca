package check

import (
	"fmt"
	"strings"

	"kreski/certificates"
	"kreski/model"
)

// What a case says of a point. Both at once leaves no drawing.
const (
	banned  = 1
	present = 2
)

// A stripCase is a family of connected drawings with one bounding box.
type stripCase struct {
	certificates.Box
	lo, hi [4]int // the range of each corner's cut
	points []uint8
}

// deriveCase follows a path from a box's root, or from the claim's own case if it
// has one. Each split is an either-or, so its two sides hold all of a case's drawings.
func deriveCase(box certificates.Box, claimed *model.Case, path []certificates.Turn) (*stripCase, error) {
	// Both sides that meet at a corner hold a dot, which bounds its cut.
	most := min(box.Width, box.Height) - 1
	c := &stripCase{Box: box, hi: [4]int{most, most, most, most}, points: make([]uint8, box.Width*box.Height)}
	if claimed != nil {
		c.lo, c.hi = claimed.Lo, claimed.Hi
		for _, p := range claimed.Absent {
			c.points[c.index(p)] |= banned
		}
		for _, p := range claimed.Present {
			c.points[c.index(p)] |= present
		}
	}
	for _, turn := range path {
		p := model.Point{X: turn.A, Y: turn.B}
		switch {
		case turn.Dot && (!c.holds(p) || c.points[c.index(p)] != 0):
			return nil, fmt.Errorf("it splits on %v, which is outside the box or already fixed", p)
		case turn.Dot:
			c.points[c.index(p)] = [2]uint8{banned, present}[turn.Side]
		case turn.A < 0 || turn.A > 3 || turn.B < c.lo[turn.A] || turn.B >= c.hi[turn.A]:
			return nil, fmt.Errorf("it splits cut %d at %d, which is outside its range", turn.A, turn.B)
		case turn.Side == 0:
			c.hi[turn.A] = turn.B
		default:
			c.lo[turn.A] = turn.B + 1
		}
	}
	// A claim about one case is about all of its drawings, whichever way they face.
	if claimed == nil {
		c.narrowBySymmetry()
	}
	for i := range c.points {
		for corner, distance := range model.CornerDistances(model.Point{X: i % c.Width, Y: i / c.Width}, c.Width, c.Height) {
			if distance < c.lo[corner] {
				c.points[i] |= banned
			}
		}
	}
	return c, nil
}

// narrowBySymmetry uses that a drawing may be turned within its box until its list
// of cuts is the greatest in dictionary order. Against each other way to turn it,
// its cut is then at least as large at the first place where the two lists differ.
func (c *stripCase) narrowBySymmetry() {
	symmetries := [][4]int{{1, 0, 3, 2}, {3, 2, 1, 0}, {2, 3, 0, 1}}
	if c.Width == c.Height {
		symmetries = append(symmetries, [][4]int{{0, 3, 2, 1}, {2, 1, 0, 3}, {1, 2, 3, 0}, {3, 0, 1, 2}}...)
	}
	for settled := false; !settled; {
		lo, hi := c.lo, c.hi
		for _, symmetry := range symmetries {
			for i, j := range symmetry {
				c.hi[j], c.lo[i] = min(c.hi[j], c.hi[i]), max(c.lo[i], c.lo[j])
				if i != j && c.lo[j] < c.hi[i] {
					break // the lists may differ here, so later places say nothing
				}
			}
		}
		settled = lo == c.lo && hi == c.hi
	}
}

// room bounds the lines by the unbanned points, as a drawing has fewer lines than
// dots. It is 0 for a case that contradicts itself.
func (c *stripCase) room() int64 {
	for corner := range 4 {
		if c.lo[corner] > c.hi[corner] {
			return 0
		}
	}
	var unbanned int64
	for _, fixed := range c.points {
		if fixed == banned|present {
			return 0
		}
		if fixed != banned {
			unbanned++
		}
	}
	return unbanned
}

// pinned reports whether a track is certain to lie between the drawing's extremes.
// A diagonal's number is its distance from one corner: 0 if it rises, 3 if it falls.
func (c *stripCase) pinned(d model.Direction, track int) bool {
	last := trackCount(c.Box, d) - 1
	switch d {
	case model.Falling:
		return c.hi[3] <= track && track <= last-c.hi[1]
	case model.Rising:
		return c.hi[0] <= track && track <= last-c.hi[2]
	}
	return 0 <= track && track <= last
}

func (c *stripCase) holds(p model.Point) bool {
	return 0 <= p.X && p.X < c.Width && 0 <= p.Y && p.Y < c.Height
}

func (c *stripCase) index(p model.Point) int { return p.Y*c.Width + p.X }

func (c *stripCase) at(p model.Point) uint8 {
	if !c.holds(p) {
		return banned
	}
	return c.points[c.index(p)]
}

func describeCase(box certificates.Box, path []certificates.Turn) string {
	const shown = 40
	words := []string{"box " + box.String()}
	for _, turn := range path[:min(len(path), shown)] {
		if turn.Dot {
			words = append(words, fmt.Sprintf("(%d,%d) %s", turn.A, turn.B, [2]string{"absent", "present"}[turn.Side]))
		} else {
			words = append(words, fmt.Sprintf("cut %d %s %d", turn.A, [2]string{"<=", ">"}[turn.Side], turn.B))
		}
	}
	if len(path) > shown {
		words = append(words, fmt.Sprintf("and %d more splits", len(path)-shown))
	}
	return strings.Join(words, ", ")
}
