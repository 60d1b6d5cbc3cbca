package breed

import (
	"cmp"
	"slices"

	"kreski/engine/internal/board"
)

// maxFamilySteps bounds the games that a thread remembers to about 8 MiB.
const maxFamilySteps = 1 << 20

// family is the longest of the results that have most of their lines in common.
type family struct {
	game []board.Step
	// mirror is the symmetry that the game was played by, if any.
	mirror []board.Line
	// turns are those taken since the score last rose, and rank is the score less their cost.
	turns, rank float64
}

// families share a thread's time.
type families struct {
	// all are in order of rank, the highest first.
	all  []family
	most int
	cost func(turns float64) float64
	// longest is the best score that any has had.
	longest int
	// inGame is by line, and all false between calls.
	inGame []bool
}

func newFamilies(grid *board.Grid, most int, cost func(turns float64) float64) *families {
	return &families{most: most, cost: cost, inGame: make([]bool, grid.Size())}
}

func (f *families) add(game []board.Step, mirror []board.Line) {
	founded := family{game: game, mirror: mirror, rank: float64(len(game))}
	switch i := f.find(game); {
	case i < 0:
		f.all = append(f.all, founded)
	case len(game) > len(f.all[i].game):
		f.all[i] = founded
	case len(game) == len(f.all[i].game):
		f.all[i].game = game
	}
	f.sort()
	f.longest = max(f.longest, len(game))
	f.all = f.all[:min(len(f.all), f.most, maxFamilySteps/(f.longest+1))]
}

// find returns the index of the first family that has three quarters of a game's lines, or -1.
func (f *families) find(game []board.Step) int {
	for _, step := range game {
		f.inGame[step.Line] = true
	}
	defer clear(f.inGame)
	return slices.IndexFunc(f.all, func(other family) bool {
		common := 0
		for _, step := range other.game {
			if f.inGame[step.Line] {
				common++
			}
		}
		return 4*common >= 3*len(game)
	})
}

func (f *families) sort() {
	slices.SortStableFunc(f.all, func(a, b family) int { return cmp.Compare(b.rank, a.rank) })
}

// next takes a turn for the family of the highest rank.
func (f *families) next() family {
	f.sort()
	first := &f.all[0]
	first.turns++
	first.rank = float64(len(first.game)) - f.cost(first.turns)
	return *first
}
