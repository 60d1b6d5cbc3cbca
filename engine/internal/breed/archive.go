package breed

import (
	"math"

	"kreski/engine/internal/board"
)

// outline is the bounding box of a game's lines' first points.
type outline [4]int32

func outlineOf(grid *board.Grid, game []board.Step) outline {
	left, top, right, bottom := math.MaxInt32, math.MaxInt32, 0, 0
	last := board.Line(grid.Length() - 1)
	for _, step := range game {
		x, y := grid.Place(step.Line)
		u, v := grid.Place(step.Line + last)
		left, right, top, bottom = min(left, x), max(right, u), min(top, y, v), max(bottom, y, v)
	}
	return outline{int32(left), int32(top), int32(right), int32(bottom)}
}

// niche holds the longest game seen with one outline.
type niche struct {
	game []board.Step
	// rank is the game's score, less one for each turn that it has had as a parent.
	rank int
}

// archive holds a game for each outline, and hands them out in order of rank.
type archive struct {
	niches map[outline]*niche
	// byRank may still list a niche under a rank that it no longer has.
	byRank map[int][]*niche
	top    int
	best   int
}

func newArchive() *archive {
	return &archive{niches: map[outline]*niche{}, byRank: map[int][]*niche{}}
}

// add keeps a copy of a game unless its niche holds a longer one. An equal one is
// replaced, so that the search drifts across plateaus.
func (a *archive) add(key outline, game []board.Step) {
	n := a.niches[key]
	if n == nil {
		n = &niche{}
		a.niches[key] = n
	}
	if len(game) > len(n.game) {
		a.setRank(n, len(game))
		a.best = max(a.best, len(game))
	}
	if len(game) >= len(n.game) {
		n.game = append(n.game[:0], game...)
	}
}

func (a *archive) setRank(n *niche, rank int) {
	n.rank, a.top = rank, max(a.top, rank)
	a.byRank[rank] = append(a.byRank[rank], n)
}

// next takes a turn for one of the niches of the highest rank.
func (a *archive) next(intn func(int) int) *niche {
	for {
		list := a.byRank[a.top]
		if len(list) == 0 {
			delete(a.byRank, a.top)
			a.top--
			continue
		}
		i, last := intn(len(list)), len(list)-1
		n := list[i]
		list[i], a.byRank[a.top] = list[last], list[:last]
		if n.rank == a.top {
			a.setRank(n, a.top-1)
			return n
		}
	}
}
