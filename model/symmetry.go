package model

import "slices"

// Symmetry is one of the eight rotations and reflections of the grid that fix
// (0,0). The zero value is the identity.
type Symmetry uint8

// Symmetries is their number: `for s := range Symmetries` visits each.
const Symmetries Symmetry = 8

// Apply returns the image of p.
func (s Symmetry) Apply(p Point) Point {
	if s&1 != 0 {
		p.X = -p.X
	}
	if s&2 != 0 {
		p.Y = -p.Y
	}
	if s&4 != 0 {
		p.X, p.Y = p.Y, p.X
	}
	return p
}

// Canonical returns a form of a set of points that two sets have in common
// exactly when a rotation or reflection and a shift carry one onto the other.
func Canonical(points []Point) []Point {
	var best []Point
	for s := range Symmetries {
		image := make([]Point, len(points))
		for i, p := range points {
			image[i] = s.Apply(p)
		}
		lo, _ := Bounds(image)
		for i := range image {
			image[i] = image[i].Sub(lo)
		}
		if image = Sorted(image); s == 0 || slices.CompareFunc(image, best, Point.Compare) < 0 {
			best = image
		}
	}
	return best
}

// Congruent reports whether a rotation or reflection and a shift carry one set of points onto the other.
func Congruent(a, b []Point) bool {
	return len(a) == len(b) && slices.Equal(Canonical(a), Canonical(b))
}

// SamePoints reports whether two lists hold the same points, in any order.
func SamePoints(a, b []Point) bool { return slices.Equal(Sorted(a), Sorted(b)) }
