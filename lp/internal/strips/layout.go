package strips

import (
	"cmp"
	"slices"

	"kreski/lp/internal/kernel"
	"kreski/lp/internal/kernel/shape"
	"kreski/model"
)

// The shares array starts with constants, for the slots that have no feature.
const (
	zeroShare  = 0
	neverShare = 1
	firstShare = 16
)

// A walk is the stretch of one strip where anything can happen.
type walk struct {
	direction    model.Direction
	track        int
	first, steps int
	group, lane  int
}

// A group is the walks that the kernel takes at once, one to a lane.
type group struct {
	row, steps int
	diagonal   bool
}

// A layout places a case's strips in lanes and its features in blocks of lanes,
// and links the two.
type layout struct {
	features
	lanes  int
	walks  []walk
	groups []group
	rows   int
	// shareStart and featureStart give where each class starts among all shares and features.
	shareStart, featureStart [classes + 1]int
	shareOf                  []int32 // by row, slot and lane
	masks                    []float32
}

func (l *layout) blocks(cl class) int { return (len(l.byClass[cl]) + l.lanes - 1) / l.lanes }

// spread locates item k of a feature, in an array of blocks with n items for each.
func (l *layout) spread(index, k, n int) int {
	lane := index & (l.lanes - 1)
	return (index-lane)*n + k*l.lanes + lane
}

func (l *layout) share(cl class, index, k int) int {
	return l.shareStart[cl] + l.spread(index, k, seenBy[cl])
}

func (l *layout) arrange(c Case) {
	l.list(c)
	l.listWalks()
	l.formGroups()
	l.shareStart[0] = firstShare
	for cl := range classes {
		l.featureStart[cl+1] = l.featureStart[cl] + l.blocks(cl)*l.lanes
		l.shareStart[cl+1] = l.shareStart[cl] + l.blocks(cl)*l.lanes*seenBy[cl]
	}
	l.shareOf = alignedZeros(l.shareOf, l.rows*shape.Slots*l.lanes)
	l.masks = alignedZeros(l.masks, l.rows*shape.Masks*l.lanes)
	for _, g := range l.groups {
		for row := g.row; row < g.row+g.steps; row++ {
			for i := range 2 * l.lanes {
				l.shareOf[(row*shape.Slots+shape.DotA)*l.lanes+i] = neverShare
			}
		}
	}
	// A feature's shares go to its strips in the certificate's order, which is that of l.walks.
	var probes []probe
	across := 0
	for i, w := range l.walks {
		if i == 0 || w.direction != l.walks[i-1].direction {
			probes, across = l.probes(w.direction)
		}
		l.linkSteps(w, probes, across)
		l.linkEnd(w)
	}
}

func (l *layout) listWalks() {
	l.walks = l.walks[:0]
	for d := range model.Directions {
		a, aSteps := 0, 0
		for track := -1; track < l.tracks(d); track++ {
			b, bSteps := l.span(d, track+1)
			first, end := min(a, b), max(a+aSteps, b+bSteps)
			if aSteps == 0 {
				first, end = b, b+bSteps
			} else if bSteps == 0 {
				first, end = a, a+aSteps
			}
			if end > first {
				l.walks = append(l.walks, walk{direction: d, track: track, first: first, steps: end - first + 1})
			} else if l.isPinned(d, track) || l.isPinned(d, track+1) {
				l.walks = append(l.walks, walk{direction: d, track: track})
			}
			a, aSteps = b, bSteps
		}
	}
}

// formGroups puts walks of like length together, so that few lanes idle.
func (l *layout) formGroups() {
	order := make([]*walk, len(l.walks))
	for i := range order {
		order[i] = &l.walks[i]
	}
	slices.SortStableFunc(order, func(a, b *walk) int { return cmp.Compare(b.steps, a.steps) })
	l.groups, l.rows = l.groups[:0], 0
	for members := range slices.Chunk(order, l.lanes) {
		g := group{row: l.rows, steps: max(1, members[0].steps), diagonal: true}
		for lane, w := range members {
			w.group, w.lane = len(l.groups), lane
			g.diagonal = g.diagonal && w.direction >= model.Falling
		}
		l.groups, l.rows = append(l.groups, g), l.rows+g.steps+1
	}
}

func (l *layout) link(ref *reference, slot int) {
	share := l.share(class(ref.class), int(ref.index), int(ref.taken))
	ref.taken++
	l.shareOf[slot] = int32(share)
}

func (l *layout) linkSteps(w walk, probes []probe, across int) {
	along := l.unit(w.direction)
	place := l.origin(w.direction, w.track) + w.first*along
	for row := l.groups[w.group].row; row < l.groups[w.group].row+w.steps; row++ {
		for _, p := range probes {
			if ref := &l.atPoint[place*pointKinds+p.at]; ref.present {
				l.link(ref, (row*shape.Slots+p.slot)*l.lanes+w.lane)
			}
		}
		for t := range 2 {
			if l.grid[place+t*across] == present {
				l.masks[(row*shape.Masks+t)*l.lanes+w.lane] = shape.Never
			}
		}
		place += along
	}
}

func (l *layout) linkEnd(w walk) {
	row := l.groups[w.group].row + l.groups[w.group].steps
	for t := range 2 {
		slot, track := (row*shape.Slots+shape.EmptyA+t)*l.lanes+w.lane, w.track+t
		if l.isPinned(w.direction, track) {
			l.shareOf[slot] = neverShare
			l.masks[row*shape.Masks*l.lanes+w.lane] = shape.Never
		}
		if w.direction >= model.Falling && 0 <= track && track < l.tracks(w.direction) {
			if ref := &l.atTrack[l.muIndex(w.direction, track)]; ref.present {
				l.link(ref, slot)
			}
		}
	}
}

func alignedZeros[T float32 | int32](buffer []T, n int) []T {
	if n > cap(buffer) {
		return kernel.Aligned[T](n + n/4)[:n]
	}
	return zeros(buffer, n)
}
