package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// Point is a grid point, with x to the right and y downwards. In JSON it is [x, y].
type Point struct{ X, Y int }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Step returns the point k steps from p in direction d.
func (p Point) Step(d Direction, k int) Point {
	unit := d.Unit()
	return Point{p.X + k*unit.X, p.Y + k*unit.Y}
}

// Compare orders points as text is read: by row, then by column.
func (p Point) Compare(q Point) int { return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X)) }

// InRange reports whether both coordinates are within MaxCoordinate.
func (p Point) InRange() bool {
	return min(p.X, p.Y) >= -MaxCoordinate && max(p.X, p.Y) <= MaxCoordinate
}

func (p Point) String() string { return fmt.Sprintf("(%d,%d)", p.X, p.Y) }

// MarshalJSON writes [x, y].
func (p Point) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%d,%d]", p.X, p.Y), nil }

// UnmarshalJSON reads [x, y], and refuses coordinates past MaxCoordinate.
func (p *Point) UnmarshalJSON(data []byte) error {
	var xy []*int
	if err := json.Unmarshal(data, &xy); err != nil || len(xy) != 2 || xy[0] == nil || xy[1] == nil {
		return fmt.Errorf("a point is two whole numbers, as in [3, 4], not %.40q", data)
	}
	if *p = (Point{*xy[0], *xy[1]}); !p.InRange() {
		return fmt.Errorf("the point %v is past the limit of %d for a coordinate", *p, MaxCoordinate)
	}
	return nil
}

// Sorted returns the distinct points in reading order, in a new slice.
func Sorted(points []Point) []Point {
	sorted := slices.Clone(points)
	slices.SortFunc(sorted, Point.Compare)
	return slices.Compact(sorted)
}

// Bounds returns the least and the greatest coordinates. Both are (0,0) for no points.
func Bounds(points []Point) (lo, hi Point) {
	if len(points) == 0 {
		return lo, hi
	}
	lo, hi = points[0], points[0]
	for _, p := range points {
		lo = Point{min(lo.X, p.X), min(lo.Y, p.Y)}
		hi = Point{max(hi.X, p.X), max(hi.Y, p.Y)}
	}
	return lo, hi
}
