package strips

import (
	"slices"

	"kreski/lp/internal/kernel/shape"
	"kreski/model"
)

// A class is the features that the kernel updates alike.
type class int

const (
	dots class = iota
	straightPairs
	diagonalPairs
	lines
	jumps // pinches and empty diagonals, whose coefficient is a track's multiplier
	classes
)

// seenBy is the number of strips that see a feature of each class.
var seenBy = [classes]int{8, 5, 4, 2, 2}

// The kinds of feature that start at a point. Add a direction to the last three.
const (
	dotKind    = 0
	pairKind   = 1
	lineKind   = 5
	pinchKind  = 9 - int(model.Falling)
	pointKinds = 11
)

// margin is the banned border round the box, wide enough for any feature to end in.
const margin = 4

// A feature is one that can be 1 in the current case.
type feature struct {
	offset int32 // where its offsets start in a leaf
	place  int32 // its point in the grid, or for a jump its track's index in Mu
}

// A reference locates a feature in its class, and counts the strips that have taken a share.
type reference struct {
	class   uint8
	taken   uint8
	present bool
	index   int32
}

// features lists what can be 1 in a case. The rest is never earned, so its shares do not matter.
type features struct {
	Case
	marks   []mark
	stride  int
	grid    []mark // the box with its margin
	byClass [classes][]feature
	atPoint []reference // by grid place, then kind
	atTrack []reference // the empty diagonals, by index in Mu
	pinches int         // the jumps before this are pinches, and the rest empty diagonals
	// across lists the pinches that jump each diagonal. A pinned one with none cannot be empty.
	across  [][]int32
	offsets int
}

func (f *features) place(x, y int) int { return (y+margin)*f.stride + x + margin }

func (f *features) point(place int32) model.Point {
	return model.Point{X: int(place)%f.stride - margin, Y: int(place)/f.stride - margin}
}

func (f *features) unit(d model.Direction) int { return d.Unit().Y*f.stride + d.Unit().X }

// muIndex is a diagonal's index in a leaf's Mu.
func (f *features) muIndex(d model.Direction, track int) int {
	return int(d-model.Falling)*f.tracks(d) + track
}

func (f *features) muPinned(index int) bool {
	n := f.tracks(model.Falling)
	return f.isPinned(model.Falling+model.Direction(index/n), index%n)
}

func (f *features) list(c Case) {
	f.Case, f.stride, f.offsets = c, c.Width+2*margin, 0
	f.marks, _ = c.marks(f.marks)
	f.grid = zeros(f.grid, f.stride*(c.Height+2*margin))
	for i := range f.grid {
		f.grid[i] = banned
	}
	for y := range c.Height {
		copy(f.grid[f.place(0, y):], f.marks[y*c.Width:][:c.Width])
	}
	f.atPoint = zeros(f.atPoint, len(f.grid)*pointKinds)
	f.atTrack = zeros(f.atTrack, 2*c.tracks(model.Falling))
	f.across = slices.Grow(f.across[:0], len(f.atTrack))[:len(f.atTrack)]
	for i := range f.across {
		f.across[i] = f.across[i][:0]
	}
	for cl := range f.byClass {
		f.byClass[cl] = f.byClass[cl][:0]
	}
	f.listKind(dotKind, dots, model.Horizontal, 0)
	for d, cl := range [...]class{straightPairs, straightPairs, diagonalPairs, diagonalPairs} {
		f.listKind(pairKind+d, cl, model.Direction(d), 1)
	}
	for d := range model.Directions {
		f.listKind(lineKind+int(d), lines, d, 4)
	}
	f.listKind(pinchKind+int(model.Falling), jumps, model.Falling, 1)
	f.listKind(pinchKind+int(model.Rising), jumps, model.Rising, 1)
	f.pinches = len(f.byClass[jumps])
	for i, pinch := range f.byClass[jumps] {
		f.across[pinch.place] = append(f.across[pinch.place], int32(i))
	}
	f.listEmpties()
}

// listKind adds the features of one kind, which reach that many steps in direction d.
func (f *features) listKind(kind int, cl class, d model.Direction, reach int) {
	end, unit := model.Point{}.Step(d, reach), f.unit(d)
	for y := max(0, -end.Y); y < f.Height-max(0, end.Y); y++ {
		for x := range f.Width - end.X {
			place, possible := f.place(x, y), true
			for k := 0; k <= reach && possible; k++ {
				possible = f.grid[place+k*unit] != banned
			}
			if cl == straightPairs || cl == diagonalPairs {
				possible = f.grid[place] != banned || f.grid[place+unit] != banned
			}
			if possible {
				f.atPoint[place*pointKinds+kind] = f.add(cl, f.placeOf(cl, d, x, y))
			}
			f.offsets += seenBy[cl] - 1
		}
	}
}

func (f *features) placeOf(cl class, d model.Direction, x, y int) int {
	if cl != jumps {
		return f.place(x, y)
	}
	jumped := f.muIndex(model.Rising, x+1+y)
	if d == model.Rising {
		jumped = f.muIndex(model.Falling, x+f.Height-y)
	}
	return jumped
}

// listEmpties adds the diagonals that may or may not be empty. One that is wholly
// banned and not pinned earns shares that add up to nothing, so it is left out.
func (f *features) listEmpties() {
	for d := model.Falling; d <= model.Rising; d++ {
		for track := range f.tracks(d) {
			i := f.muIndex(d, track)
			if _, n := f.span(d, track); f.isPinned(d, track) && len(f.across[i]) > 0 || !f.isPinned(d, track) && n > 0 {
				f.atTrack[i] = f.add(jumps, i)
			}
			f.offsets++
		}
	}
}

func (f *features) add(cl class, place int) reference {
	f.byClass[cl] = append(f.byClass[cl], feature{int32(f.offsets), int32(place)})
	return reference{class: uint8(cl), present: true, index: int32(len(f.byClass[cl]) - 1)}
}

// origin is the grid place of a track's step 0, which may be far outside the grid.
func (f *features) origin(d model.Direction, track int) int {
	switch d {
	case model.Vertical:
		return f.place(track, 0)
	case model.Falling:
		return f.place(0, f.Height-1-track)
	}
	return f.place(0, track)
}

// span gives the step of a track's first unbanned point, and the steps from there to its last.
func (f *features) span(d model.Direction, track int) (first, n int) {
	if track < 0 || track >= f.tracks(d) {
		return 0, 0
	}
	last := f.Width - 1
	if d == model.Vertical {
		last = f.Height - 1
	} else if d != model.Horizontal {
		first, last = max(0, track-f.Height+1), min(last, track)
	}
	origin, unit := f.origin(d, track), f.unit(d)
	for first <= last && f.grid[origin+first*unit] == banned {
		first++
	}
	for first <= last && f.grid[origin+last*unit] == banned {
		last--
	}
	return first, last - first + 1
}

// A probe finds the feature of one slot: its kind, and where it starts, from track A's point.
type probe struct{ slot, at int }

// probes lists the features that a step of a strip in direction d can complete,
// and gives the grid distance from track A's point to B's.
func (f *features) probes(d model.Direction) (probes []probe, across int) {
	along, across := f.unit(d), f.origin(d, 1)-f.origin(d, 0)
	add := func(slot, kind, from int) { probes = append(probes, probe{slot, from*pointKinds + kind}) }
	between := func(slot, kind, p, q int) {
		for e := range model.Directions {
			if q-p == f.unit(e) {
				add(slot, kind+int(e), p)
			} else if p-q == f.unit(e) {
				add(slot, kind+int(e), q)
			}
		}
	}
	between(shape.Rung, pairKind, 0, across)
	for t, now := range [...]int{0, across} {
		add(shape.DotA+t, dotKind, now)
		add(shape.LineA+t, lineKind+int(d), now-along)
		between(shape.AlongA+t, pairKind, now-along, now)
		if t == 0 || d < model.Falling {
			between(shape.CrossAB+t, pairKind, now-along, across-now)
		}
		if d < model.Falling {
			between(shape.PinchAB+t, pinchKind, now-along, across-now)
		}
	}
	return probes, across
}

// zeros returns n zero values, in buffer's memory if it has room.
func zeros[T mark | reference | float32 | int32 | int64](buffer []T, n int) []T {
	if n > cap(buffer) {
		return make([]T, n, n+n/4)
	}
	clear(buffer[:n])
	return buffer[:n]
}
