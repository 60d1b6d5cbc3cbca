package anneal

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"kreski/model"
)

// symmetryGroups are the symmetries that an attempt may keep to, besides the
// identity. Most large records have a half turn, and small ones often have none.
var symmetryGroups = [][]model.Symmetry{{}, {}, {3}, {3}, {3}, {3}, {1}, {4}, {3, 5, 6}, {1, 2, 3}, {3, 4, 7}}

// shape is where an attempt starts: an ellipse or an octagon about a centre of symmetry.
type shape struct {
	// centre2 is twice the centre, which may lie between points.
	centre2        model.Point
	group          []model.Symmetry
	stretch, shear float64
	// sides, unless they are zero, make an octagon. They are its relative widths in
	// columns, rows and the two diagonals.
	sides [model.Directions]float64
}

// longest is the most by which an octagon's width is above its height, or its one diagonal above the other.
const longest = 10

// randomSides gives an octagon of any proportions. Straight sides can be a whole number
// of lines apart, and a band then wastes nothing across its length.
func randomSides(random *rand.Rand) (sides [model.Directions]float64, aspect float64) {
	aspect = math.Pow(longest, random.Float64())
	corner := func() float64 { return aspect + random.Float64() }
	if random.IntN(3) == 0 {
		return [...]float64{corner() / 2, corner() / 2, aspect, 1}, aspect
	}
	return [...]float64{aspect, 1, corner(), corner()}, aspect
}

// randomShape returns a shape, and a canvas with room for that many dots in it.
func randomShape(random *rand.Rand, claim model.Claim, dots int) (shape, *canvas) {
	var sides [model.Directions]float64
	if random.IntN(2) == 0 {
		var aspect float64
		sides, aspect = randomSides(random)
		dots = int(float64(dots) * max(aspect/2, 1))
	}
	c, middle2 := canvasFor(claim, model.Point{}, dots)
	s := shape{
		sides:   sides,
		centre2: middle2.Add(model.Point{X: random.IntN(2), Y: random.IntN(2)}),
		group:   symmetryGroups[random.IntN(len(symmetryGroups))],
		stretch: 0.6*random.Float64() - 0.3,
		shear:   0.6*random.Float64() - 0.3,
	}
	// A symmetry that swaps the axes needs the centre on a diagonal of the grid.
	swaps := slices.ContainsFunc(s.group, func(s model.Symmetry) bool { return s&4 != 0 })
	if swaps && (s.centre2.X+s.centre2.Y)%2 != 0 {
		s.centre2.X--
	}
	return s, c
}

func (s shape) offset2(p model.Point) model.Point { return p.Add(p).Sub(s.centre2) }

func (s shape) distance(p model.Point) float64 {
	o := s.offset2(p)
	x, y := float64(o.X), float64(o.Y)
	if s.sides[0] != 0 {
		return max(math.Abs(x)/s.sides[0], math.Abs(y)/s.sides[1], math.Abs(x+y)/s.sides[2], math.Abs(x-y)/s.sides[3])
	}
	return (1+s.stretch)*x*x + (1-s.stretch)*y*y + 2*s.shear*x*y
}

// orbit is a set of cells that are flipped together.
type orbit struct {
	cells    []int
	distance float64
}

// orbits lists the orbits that lie wholly on the canvas, from the centre outwards.
func (s shape) orbits(c *canvas) []orbit {
	var orbits []orbit
	for first, allowed := range c.allowed {
		o := orbit{cells: []int{first}, distance: s.distance(c.point(first))}
		for _, symmetry := range s.group {
			image2 := symmetry.Apply(s.offset2(c.point(first))).Add(s.centre2)
			cell, ok := c.cell(model.Point{X: image2.X >> 1, Y: image2.Y >> 1})
			if allowed = allowed && ok && cell >= first; allowed && !slices.Contains(o.cells, cell) {
				o.cells = append(o.cells, cell)
				o.distance += s.distance(c.point(cell))
			}
		}
		if allowed {
			o.distance /= float64(len(o.cells))
			orbits = append(orbits, o)
		}
	}
	slices.SortStableFunc(orbits, func(a, b orbit) int { return cmp.Compare(a.distance, b.distance) })
	return orbits
}

// innermost lists the cells of the first orbits, up to about that many.
func innermost(orbits []orbit, dots int) []int {
	var cells []int
	for _, o := range orbits {
		if len(cells) >= dots {
			break
		}
		cells = append(cells, o.cells...)
	}
	return cells
}

// canvasFor returns the claim's region, or else room for that many dots about a point.
func canvasFor(claim model.Claim, about model.Point, dots int) (c *canvas, middle2 model.Point) {
	reach := int(0.8*math.Sqrt(float64(dots))) + 5
	lo, hi := about.Sub(model.Point{X: reach, Y: reach}), about.Add(model.Point{X: reach, Y: reach})
	if claim.Region != nil {
		lo, hi = model.Bounds(claim.Region.Points())
	}
	return newCanvas(claim, lo, hi), lo.Add(hi)
}
