package check

import (
	"fmt"
	"slices"
	"strings"

	"kreski/certificates"
	"kreski/model"
)

// What a case says of a point. Both at once leaves no drawing.
const (
	banned  = 1
	present = 2
)

// A stripCase is a family of connected drawings in one box.
type stripCase struct {
	certificates.Box
	points []uint8
	// In each direction, every drawing has a dot on track first or before it, and
	// one on track last or after it. The tracks from first to last are pinned.
	first, last [model.Directions]int
	// symmetries carry the case's drawings onto its drawings.
	symmetries []model.Symmetry
}

// rootCase is all of a box, or the claim's own case if it has one.
func rootCase(box certificates.Box, claimed *model.Case) *stripCase {
	c := &stripCase{Box: box, points: make([]uint8, box.Width*box.Height)}
	// Some dot is within the margin of the side at x = 0, and so at most this far from
	// either corner there; likewise for the other side.
	far := box.Height - 1 + box.Margin
	cuts := [4]int{far, far, far, far}
	for s := range model.Symmetries {
		if transposes := s.Apply(model.Point{X: 1}).X == 0; !transposes || box.Width == box.Height {
			c.symmetries = append(c.symmetries, s)
		}
	}
	if claimed != nil {
		cuts = claimed.Hi
	}
	// A diagonal's number is its distance from one corner: 3 if it falls, 0 if it rises.
	diagonals := box.Width + box.Height - 2
	c.first = [...]int{box.Margin, box.Margin, cuts[3], cuts[0]}
	c.last = [...]int{box.Height - 1 - box.Margin, box.Width - 1 - box.Margin, diagonals - cuts[1], diagonals - cuts[2]}
	if claimed != nil {
		c.restrict(claimed)
	}
	return c
}

func (c *stripCase) restrict(claimed *model.Case) {
	c.symmetries = []model.Symmetry{0} // the claimed case need have no other
	for i := range c.points {
		for corner, distance := range model.CornerDistances(model.Point{X: i % c.Width, Y: i / c.Width}, c.Width, c.Height) {
			if distance < claimed.Lo[corner] {
				c.points[i] |= banned
			}
		}
	}
	for _, p := range claimed.Absent {
		c.points[c.index(p)] |= banned
	}
	for _, p := range claimed.Present {
		c.require(p)
	}
}

// deriveCase follows a path from a root.
//
// If a drawing of a case lacks some image of the point p under the case's
// symmetries, turning it back gives a drawing of the case, with as many lines, that
// lacks p. So it is enough to bound the drawings that lack p (side 0) and those
// that have all of its images (side 1). Side 1 keeps every symmetry, and side 0
// those that leave p in its place.
func deriveCase(box certificates.Box, claimed *model.Case, path []certificates.Turn) (*stripCase, error) {
	c := rootCase(box, claimed)
	for _, turn := range path {
		p := turn.Point
		if c.at(p) != 0 {
			return nil, fmt.Errorf("it splits on %v, which is outside the box or already fixed", p)
		}
		if turn.Side == 0 {
			c.points[c.index(p)] |= banned
			c.symmetries = slices.DeleteFunc(c.symmetries, func(s model.Symmetry) bool { return c.image(s, p) != p })
			continue
		}
		for _, s := range c.symmetries {
			c.require(c.image(s, p))
		}
	}
	return c, nil
}

// image turns a point about the middle of the box, in coordinates doubled to stay whole.
func (c *stripCase) image(s model.Symmetry, p model.Point) model.Point {
	q := s.Apply(model.Point{X: 2*p.X - (c.Width - 1), Y: 2*p.Y - (c.Height - 1)})
	return model.Point{X: (q.X + c.Width - 1) / 2, Y: (q.Y + c.Height - 1) / 2}
}

// require fixes a dot. The drawing then reaches each of the four tracks through it.
func (c *stripCase) require(p model.Point) {
	c.points[c.index(p)] |= present
	for d, track := range [...]int{p.Y, p.X, p.X + c.Height - 1 - p.Y, p.X + p.Y} {
		c.first[d], c.last[d] = min(c.first[d], track), max(c.last[d], track)
	}
}

// pinned reports whether a track is certain to lie between the drawing's extremes.
func (c *stripCase) pinned(d model.Direction, track int) bool {
	return c.first[d] <= track && track <= c.last[d]
}

// room bounds the lines by the unbanned points, as a drawing has fewer lines than
// dots. It is 0 for a case that contradicts itself.
func (c *stripCase) room() int64 {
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
		words = append(words, fmt.Sprintf("%v %s", turn.Point, [2]string{"absent", "present"}[turn.Side]))
	}
	if len(path) > shown {
		words = append(words, fmt.Sprintf("and %d more splits", len(path)-shown))
	}
	return strings.Join(words, ", ")
}
