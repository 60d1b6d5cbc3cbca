package breed

import (
	"math"

	"kreski/engine/internal/board"
)

// rankSlack is how far below the top rank a game's merit may be, and be kept.
const rankSlack = 5

// niche holds the best game seen of one kind.
type niche struct {
	game  []board.Step
	merit int
	// rank is the merit, less one for each turn that the game has had as a parent.
	rank int
}

// archive holds the niches of a round, and hands them out in order of rank.
type archive struct {
	niches map[uint64]*niche
	// byRank may still list a niche under a rank that it no longer has.
	byRank map[int][]*niche
	top    int
	// steps is the room that the games take.
	steps int
}

func newArchive() *archive {
	return &archive{niches: map[uint64]*niche{}, byRank: map[int][]*niche{}, top: math.MinInt32}
}

// add keeps a copy of a game unless its niche holds a better one. An equal one is
// replaced, so that the search drifts across plateaus.
func (a *archive) add(key uint64, merit int, game []board.Step) {
	if merit < a.top-rankSlack {
		return
	}
	n := a.niches[key]
	if n == nil {
		n = &niche{merit: math.MinInt}
		a.niches[key] = n
		a.steps += len(game)
	}
	if merit > n.merit {
		n.merit = merit
		a.setRank(n, merit)
	}
	if merit == n.merit {
		n.game = append(n.game[:0], game...)
	}
}

func (a *archive) setRank(n *niche, rank int) {
	n.rank, a.top = rank, max(a.top, rank)
	a.byRank[rank] = append(a.byRank[rank], n)
}

// next takes a turn for one of the games of the highest rank.
func (a *archive) next(random *board.Random) []board.Step {
	for {
		list := a.byRank[a.top]
		if len(list) == 0 {
			delete(a.byRank, a.top)
			a.top--
			continue
		}
		i, last := random.Below(len(list)), len(list)-1
		n := list[i]
		list[i], a.byRank[a.top] = list[last], list[:last]
		if n.rank == a.top {
			a.setRank(n, a.top-1)
			return n.game
		}
	}
}
