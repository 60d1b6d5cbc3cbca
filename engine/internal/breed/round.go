package breed

import (
	"math"
	"slices"

	"kreski/engine/internal/board"
)

const (
	// These are the numbers of changes tried on a parent at a time.
	standardTurn, bonusTurn = 15, 40
	// These are the numbers of playouts without a longer game that end a round.
	standardPatience, bonusPatience = 10_000, 15_000
	// maxArchiveSteps ends a round before its archive takes more than about 64 MiB.
	maxArchiveSteps = 1 << 23
)

// round grows one game from an opening, with an archive of its own, and returns the
// longest that it found.
func (w *worker) round(opening []board.Step, s style) []board.Step {
	j, p := w.job, w.player
	p.complete(opening)
	j.report(p)
	champion := slices.Clone(p.game)
	if len(champion) == j.fixed && !j.grid.AnyStart() {
		j.Forced.Store(true)
		j.race.End()
		return champion
	}
	games, odds := newArchive(), newOdds(j.grid.Size())
	key, merit := s.judge(p.board, p.game)
	games.add(key, merit, p.game)

	playoutsPerTurn, patience := standardTurn, standardPatience
	if p.bonus {
		playoutsPerTurn, patience = bonusTurn, bonusPatience
	}
	var parent []board.Step
	for idle := 0; idle < patience && games.steps < maxArchiveSteps; idle += playoutsPerTurn {
		playouts := j.take(playoutsPerTurn)
		if playouts == 0 {
			break
		}
		w.roundCredit -= float64(playouts)
		parent = append(parent[:0], games.next(&p.random)...)
		p.load(parent)
		for range playouts {
			at := j.fixed + odds.pick(parent[j.fixed:], &p.random)
			changed := p.mutate(parent, at)
			odds.learn(parent[at].Line, changed && len(p.game) >= len(parent)-fatalLoss)
			if !changed || len(p.game) < len(champion)*2/3 {
				continue
			}
			key, merit := s.judge(p.board, p.game)
			games.add(key, merit, p.game)
			if j.report(p); len(p.game) > len(champion) {
				champion, idle = append(champion[:0], p.game...), 0
			}
		}
	}
	return champion
}

// fatalLoss is the most lines that a change may cost and still be of use.
const fatalLoss = 20

// odds holds, for each line, a running mean of how often a game survived without it.
// Most early moves have no working substitute, and are the dearest to take out.
type odds []uint16

func newOdds(lines int) odds { return slices.Repeat(odds{math.MaxUint16 / 2}, lines) }

func (o odds) learn(line board.Line, survived bool) {
	o[line] -= o[line] >> 4
	if survived {
		o[line] += math.MaxUint16 >> 4
	}
}

// pick chooses a step by its odds, which never fall below one in sixteen.
func (o odds) pick(steps []board.Step, random *board.Random) int {
	for {
		if i := random.Below(len(steps)); random.Below(1<<16) < int(o[steps[i].Line])+1<<12 {
			return i
		}
	}
}
