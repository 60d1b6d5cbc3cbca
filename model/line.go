package model

import "fmt"

// Direction is one of the four ways that a line can run.
type Direction uint8

// The four directions, with their unit steps.
const (
	Horizontal Direction = iota // (1,0)
	Vertical                    // (0,1)
	Falling                     // (1,1), drawn \
	Rising                      // (1,-1), drawn /
)

// Directions is the number of directions: `for d := range Directions` visits each.
const Directions Direction = 4

// Unit is one step in the direction.
func (d Direction) Unit() Point { return [...]Point{{1, 0}, {0, 1}, {1, 1}, {1, -1}}[d] }

func (d Direction) String() string {
	if d >= Directions {
		return fmt.Sprintf("Direction(%d)", uint8(d))
	}
	return [...]string{"horizontal", "vertical", "falling", "rising"}[d]
}

// Line is a line's first point and its direction. The variant gives its length.
type Line struct {
	From Point
	Dir  Direction
}

// Points lists the points that the line covers in variant v.
func (l Line) Points(v Variant) []Point {
	points := make([]Point, v.Length())
	for k := range points {
		points[k] = l.From.Step(l.Dir, k)
	}
	return points
}

// End is the line's last point in variant v.
func (l Line) End(v Variant) Point { return l.From.Step(l.Dir, v.Length()-1) }
