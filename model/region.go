package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Region is a set of grid points that play is confined to. It never changes.
type Region struct {
	origin Point    // the least coordinates
	rows   []string // of one length; '#' is inside and '.' outside
}

// NewRegion returns the region of exactly these points.
func NewRegion(points []Point) (*Region, error) {
	if len(points) == 0 {
		return nil, errors.New("the region has no points")
	}
	lo, hi := Bounds(points)
	if !lo.InRange() || !hi.InRange() {
		return nil, fmt.Errorf("the region is past the limit of %d for a coordinate", MaxCoordinate)
	}
	width, height := hi.X-lo.X+1, hi.Y-lo.Y+1
	if err := checkRegionSize(width, height); err != nil {
		return nil, err
	}
	cells := bytes.Repeat([]byte{'.'}, width*height)
	for _, p := range points {
		cells[(p.Y-lo.Y)*width+p.X-lo.X] = '#'
	}
	r := &Region{origin: lo}
	for row := range slices.Chunk(cells, width) {
		r.rows = append(r.rows, string(row))
	}
	return r, nil
}

// Octagon returns the box of width x height points at (0,0), without the points
// that are nearer to a corner than that corner's cut. See CornerDistances.
func Octagon(width, height int, cuts [4]int) (*Region, error) {
	if err := checkRegionSize(width, height); err != nil {
		return nil, err
	}
	if slices.Min(cuts[:]) < 0 {
		return nil, errors.New("a corner cut cannot be negative")
	}
	var points []Point
	for y := range height {
		for x := range width {
			d := CornerDistances(Point{x, y}, width, height)
			if d[0] >= cuts[0] && d[1] >= cuts[1] && d[2] >= cuts[2] && d[3] >= cuts[3] {
				points = append(points, Point{x, y})
			}
		}
	}
	return NewRegion(points)
}

// CornerDistances returns |dx| + |dy| from p to each corner of the box of
// width x height points at (0,0), clockwise from the upper left.
func CornerDistances(p Point, width, height int) [4]int {
	right, below := width-1-p.X, height-1-p.Y
	return [4]int{p.X + p.Y, right + p.Y, right + below, p.X + below}
}

func checkRegionSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxRegionSide {
		return fmt.Errorf("the region is %d x %d, and each side must be from 1 to %d", width, height, MaxRegionSide)
	}
	return nil
}

// Origin is the upper-left corner of the region's bounding box.
func (r *Region) Origin() Point { return r.origin }

// Size is the width and the height of the region's bounding box.
func (r *Region) Size() (width, height int) {
	if len(r.rows) == 0 {
		return 0, 0
	}
	return len(r.rows[0]), len(r.rows)
}

// Contains reports whether p is inside. A nil region is the whole plane.
func (r *Region) Contains(p Point) bool {
	if r == nil {
		return true
	}
	p = p.Sub(r.origin)
	return p.Y >= 0 && p.Y < len(r.rows) && p.X >= 0 && p.X < len(r.rows[p.Y]) && r.rows[p.Y][p.X] == '#'
}

// Points lists the region's points in reading order.
func (r *Region) Points() []Point {
	points := gridPoints(r.rows)
	for i := range points {
		points[i] = points[i].Add(r.origin)
	}
	return points
}

// At returns the same shape with the upper-left corner of its bounding box at origin.
func (r *Region) At(origin Point) *Region { return &Region{origin: origin, rows: r.rows} }

// CentredOn returns the same shape centred on dots, with an odd spare column or
// row on the right or below.
func (r *Region) CentredOn(dots []Point) *Region {
	lo, hi := Bounds(dots)
	width, height := r.Size()
	return r.At(Point{lo.X - (width-(hi.X-lo.X+1))>>1, lo.Y - (height-(hi.Y-lo.Y+1))>>1})
}

// Equal reports whether two regions hold the same points.
func (r *Region) Equal(other *Region) bool {
	if r == nil || other == nil {
		return r == other
	}
	return r.origin == other.origin && slices.Equal(r.rows, other.rows)
}

func (r *Region) String() string {
	width, height := r.Size()
	return fmt.Sprintf("the %d x %d region of %d points at %v", width, height, len(r.Points()), r.origin)
}

type regionJSON struct {
	At   Point    `json:"at"`
	Rows []string `json:"rows"`
}

// MarshalJSON writes the origin as "at", and "rows" of '#' (inside) and '.'.
func (r *Region) MarshalJSON() ([]byte, error) { return json.Marshal(regionJSON{r.origin, r.rows}) }

// UnmarshalJSON reads what MarshalJSON writes.
func (r *Region) UnmarshalJSON(data []byte) error {
	var stored regionJSON
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	for _, row := range stored.Rows {
		if err := checkRegionSize(len(row), len(stored.Rows)); err != nil {
			return err
		}
		if strings.Trim(row, "#.") != "" {
			return fmt.Errorf("a region's row holds only # and ., not %q", row)
		}
	}
	read, err := NewRegion((&Region{stored.At, stored.Rows}).Points())
	if err != nil {
		return err
	}
	*r = *read
	return nil
}
