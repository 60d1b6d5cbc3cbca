package breed

import (
	"cmp"
	"slices"

	"kreski/engine/internal/board"
)

// maxFamilies bounds the families that a thread remembers.
const maxFamilies = 100

// family is the longest of the rounds' results that have most of their lines in common.
type family struct {
	game []board.Step
	// mirror is the symmetry that the game was played by, if any.
	mirror []board.Line
	// rank is the score, less the cost of each turn since it last rose.
	rank int
}

// families are in order of rank, the highest first.
type families []family

func (f *families) add(game []board.Step, mirror []board.Line) {
	lines := make(map[board.Line]bool, len(game))
	for _, step := range game {
		lines[step.Line] = true
	}
	i := slices.IndexFunc(*f, func(other family) bool {
		common := 0
		for _, step := range other.game {
			if lines[step.Line] {
				common++
			}
		}
		return 4*common >= 3*len(game)
	})
	switch {
	case i < 0:
		*f = append(*f, family{game, mirror, len(game)})
	case len(game) > len((*f)[i].game):
		(*f)[i] = family{game, mirror, len(game)}
	case len(game) == len((*f)[i].game):
		(*f)[i].game = game
	}
	f.sort()
	*f = (*f)[:min(len(*f), maxFamilies)]
}

func (f families) sort() {
	slices.SortStableFunc(f, func(a, b family) int { return cmp.Compare(b.rank, a.rank) })
}

// next takes a turn for the family of the highest rank.
func (f families) next(cost int) family {
	f.sort()
	f[0].rank -= cost
	return f[0]
}
