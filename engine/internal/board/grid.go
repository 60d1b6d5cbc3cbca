package board

import (
	"fmt"
	"slices"

	"kreski/model"
)

const (
	// MaxCells bounds the points of a grid.
	MaxCells = 1 << 20
	// rimWidth is the depth of a window's rim. While no dot is on the rim, every
	// line through a dot lies in the window, so the edge has changed nothing.
	rimWidth = 4
	// padding is the number of spare slots at each end, for loads of a whole word.
	padding = 8
)

// LimitError says that play needs more room than a grid can give.
type LimitError struct{ Limit string }

func (e *LimitError) Error() string { return "play passes " + e.Limit }

// Grid is the part of the plane that boards play on, with the start on it. It
// never changes, so threads share it.
//
// It is a few rectangular windows, one for each cluster of dots, stacked into one
// array of cells. Each cell has a slot for each direction, numbered so that the
// points of a line have consecutive slots.
type Grid struct {
	claim   model.Claim
	windows []window
	width   int
	across  [][model.Directions]Line // by slot: the slots of the same cell
	places  []place                  // by slot
	slotOf  []Line                   // by cell: its horizontal slot
	rim     []uint8                  // by slot: 1 on the rim
	start   []byte                   // the slots' state at the start
}

// place is a cell. A window is more than 16 cells each way, so MaxCells keeps both in 16 bits.
type place struct{ column, row uint16 }

// window is a rectangle of the plane, whose first row is that row of the cells.
type window struct {
	lo, hi model.Point
	row    int
}

func (w window) contains(p model.Point) bool {
	return w.lo.X <= p.X && p.X <= w.hi.X && w.lo.Y <= p.Y && p.Y <= w.hi.Y
}

func (w window) meets(o window) bool {
	return w.lo.X <= o.hi.X && o.lo.X <= w.hi.X && w.lo.Y <= o.hi.Y && o.lo.Y <= w.hi.Y
}

// depth is the distance from p to the window's edge.
func (w window) depth(p model.Point) int {
	return min(p.X-w.lo.X, w.hi.X-p.X, p.Y-w.lo.Y, w.hi.Y-p.Y)
}

// NewGrid returns a grid for a valid claim about games. Dots can go at least
// margin steps from the start and from the extra points before a board is Cramped.
// The only error is a *LimitError.
func NewGrid(claim model.Claim, extra []model.Point, margin int) (*Grid, error) {
	g := &Grid{claim: claim, windows: cluster(slices.Concat(claim.Start, extra), max(margin, rimWidth)+rimWidth), width: 2}
	rows := 0
	for i, w := range g.windows {
		if !w.lo.InRange() || !w.hi.InRange() {
			return nil, &LimitError{fmt.Sprintf("the limit of %d for a coordinate", model.MaxCoordinate)}
		}
		g.windows[i].row = rows
		rows += w.hi.Y - w.lo.Y + 1
		if g.width = max(g.width, w.hi.X-w.lo.X+1); g.width*rows > MaxCells {
			return nil, &LimitError{fmt.Sprintf("the limit of %d points for a board", MaxCells)}
		}
	}
	g.numberSlots(g.width * rows)
	g.drawStart()
	return g, nil
}

// cluster covers the points within reach of any given one with disjoint windows.
func cluster(points []model.Point, reach int) []window {
	var windows []window
	for _, p := range points {
		w := window{lo: p.Sub(model.Point{X: reach, Y: reach}), hi: p.Add(model.Point{X: reach, Y: reach})}
		for i := slices.IndexFunc(windows, w.meets); i >= 0; i = slices.IndexFunc(windows, w.meets) {
			w.lo, w.hi = model.Bounds([]model.Point{w.lo, w.hi, windows[i].lo, windows[i].hi})
			windows = slices.Delete(windows, i, i+1)
		}
		windows = append(windows, w)
	}
	return windows
}

// numberSlots follows each direction through the array of cells, off one side and
// on at the other. The lines that this joins up wrongly are walled off by drawStart.
func (g *Grid) numberSlots(cells int) {
	size := int(model.Directions)*cells + 2*padding
	g.places, g.slotOf = make([]place, size), make([]Line, cells)
	slots := make([][model.Directions]Line, cells)
	next := Line(padding)
	for d := range model.Directions {
		step := d.Unit().X + d.Unit().Y*g.width
		for first := range cells {
			if before := first - step; before >= 0 && before < cells {
				continue
			}
			for cell := first; cell >= 0 && cell < cells; cell += step {
				slots[cell][d], g.places[next] = next, place{uint16(cell % g.width), uint16(cell / g.width)}
				next++
			}
		}
	}
	g.across = make([][model.Directions]Line, size)
	for cell, own := range slots {
		g.slotOf[cell] = own[model.Horizontal]
		for _, slot := range own {
			g.across[slot] = own
		}
	}
}

func (g *Grid) drawStart() {
	v := g.claim.Variant
	g.rim = make([]uint8, len(g.across))
	g.start = slices.Repeat([]byte{blockUnit + byte(v.Length())}, len(g.across))
	for _, w := range g.windows {
		for y := w.lo.Y; y <= w.hi.Y; y++ {
			for x := w.lo.X; x <= w.hi.X; x++ {
				p := model.Point{X: x, Y: y}
				for d, slot := range g.slotsAt(w, p) {
					if w.depth(p) < rimWidth {
						g.rim[slot] = 1
					}
					line := model.Line{From: p, Dir: model.Direction(d)}
					if w.contains(line.End(v)) && Inside(line, v, g.claim.Region) {
						g.start[slot] -= blockUnit
					}
				}
			}
		}
	}
	b := g.NewBoard()
	b.addDots(g.claim.Start)
	g.start = b.state
}

func (b *Board) addDots(dots []model.Point) {
	for _, dot := range dots {
		if slot, _ := b.Find(model.Line{From: dot}); !b.HasDot(slot) {
			b.addDot(slot, nil)
		}
	}
}

// Inside reports whether a line stays in a region. A nil region is the whole plane.
func Inside(line model.Line, v model.Variant, region *model.Region) bool {
	for k := 0; region != nil && k < v.Length(); k++ {
		if !region.Contains(line.From.Step(line.Dir, k)) {
			return false
		}
	}
	return true
}

func (g *Grid) slotsAt(w window, p model.Point) [model.Directions]Line {
	return g.across[g.slotOf[(w.row+p.Y-w.lo.Y)*g.width+p.X-w.lo.X]]
}

// Rules are the rules of the claim that the grid is for.
func (g *Grid) Rules() model.Rules { return g.claim.Rules }

// Length is the number of points in a line.
func (g *Grid) Length() int { return g.claim.Variant.Length() }

// Budget is the number of dots in the start, or the most that a free start may have.
func (g *Grid) Budget() int { return g.claim.Budget }

// Start is the claim's, and must not be changed.
func (g *Grid) Start() []model.Point { return g.claim.Start }

// AnyStart reports whether the start is free. The grid then has none.
func (g *Grid) AnyStart() bool { return g.claim.AnyStart }

// OnRim reports whether a line is so near the edge that a move may be missed.
func (g *Grid) OnRim(line Line) bool { return g.rim[line]|g.rim[line+Line(g.Length()-1)] != 0 }

// Touching reports whether two lines of one direction may share an end.
func (g *Grid) Touching() bool { return g.claim.Variant.Touching() }

// Across lists, for each slot, the slots of the same point. It must not be changed.
func (g *Grid) Across() [][model.Directions]Line { return g.across }

// Size is one more than the greatest Line.
func (g *Grid) Size() int { return len(g.start) }

// Find returns the number of a line, if its first point is on the grid.
func (g *Grid) Find(line model.Line) (Line, bool) {
	for _, w := range g.windows {
		if w.contains(line.From) {
			return g.slotsAt(w, line.From)[line.Dir], true
		}
	}
	return 0, false
}

// FindShifted returns the number of a line after a shift, if it is then on the grid and clear of the rim.
func (g *Grid) FindShifted(line model.Line, shift model.Point) (Line, bool) {
	found, ok := g.Find(model.Line{From: line.From.Add(shift), Dir: line.Dir})
	return found, ok && !g.OnRim(found)
}

// Place returns the column and the row of a slot's cell.
func (g *Grid) Place(slot Line) (column, row int) {
	return int(g.places[slot].column), int(g.places[slot].row)
}

// Plane returns the line with that number.
func (g *Grid) Plane(line Line) model.Line {
	column, row := g.Place(line)
	i, exact := slices.BinarySearchFunc(g.windows, row, func(w window, row int) int { return w.row - row })
	if !exact {
		i--
	}
	w := g.windows[i]
	return model.Line{
		From: model.Point{X: w.lo.X + column, Y: w.lo.Y + row - w.row},
		Dir:  model.Direction(slices.Index(g.across[line][:], line)),
	}
}

// Game returns the game that makes these steps from the start. A free start is the
// dots that they need and do not add.
func (g *Grid) Game(steps []Step) model.Game {
	game := model.Game{Variant: g.claim.Variant, Rules: g.claim.Rules, Start: slices.Clone(g.claim.Start)}
	for _, step := range steps {
		move := model.Move{Line: g.Plane(step.Line), Dots: []model.Point{}}
		for k := range game.Variant.Length() {
			if step.Dots>>k&1 != 0 {
				move.Dots = append(move.Dots, move.Line.From.Step(move.Line.Dir, k))
			}
		}
		game.Moves = append(game.Moves, move)
	}
	if g.claim.AnyStart {
		game.Start = neededStart(game)
	}
	return game
}

func neededStart(game model.Game) (start []model.Point) {
	has := map[model.Point]bool{}
	for _, move := range game.Moves {
		has[move.Dots[0]] = true
		for _, p := range move.Line.Points(game.Variant) {
			if !has[p] {
				start, has[p] = append(start, p), true
			}
		}
	}
	return model.Sorted(start)
}

// Steps is the inverse of Game. The game must be legal, and its dots, with any of its
// start that the grid's lacks, extra points of the grid.
func (g *Grid) Steps(game model.Game) []Step {
	b := g.NewBoard()
	b.addDots(game.Start)
	steps := make([]Step, len(game.Moves))
	for i, move := range game.Moves {
		line, _ := g.Find(move.Line)
		steps[i], _ = b.Draw(line, nil)
	}
	return steps
}

// Width is the distance between the horizontal slots of a point and of the one below it.
func (g *Grid) Width() int { return g.width }

// Middle is a horizontal line in the middle of the first window.
func (g *Grid) Middle() Line {
	w := g.windows[0]
	return g.slotsAt(w, model.Point{X: (w.lo.X+w.hi.X)/2 - g.Length()/2, Y: (w.lo.Y + w.hi.Y) / 2})[model.Horizontal]
}

// Centred returns the steps shifted to the Middle, or as they are if that takes one to the rim.
// It suits only a free start, whose games can be played anywhere.
func (g *Grid) Centred(steps []Step) []Step {
	lines := make([]model.Line, len(steps))
	points := make([]model.Point, len(steps))
	for i, step := range steps {
		lines[i] = g.Plane(step.Line)
		points[i] = lines[i].From
	}
	lo, hi := model.Bounds(points)
	shift := g.Plane(g.Middle()).From.Sub(model.Point{X: (lo.X + hi.X) / 2, Y: (lo.Y + hi.Y) / 2})
	centred := slices.Clone(steps)
	for i, line := range lines {
		var ok bool
		if centred[i].Line, ok = g.FindShifted(line, shift); !ok {
			return steps
		}
	}
	return centred
}

// Variant is that of the claim that the grid is for.
func (g *Grid) Variant() model.Variant { return g.claim.Variant }
