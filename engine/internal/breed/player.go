package breed

import (
	"math/rand/v2"
	"slices"

	"kreski/engine/internal/board"
	"kreski/model"
)

// player changes finished games into other finished games. It allocates nothing
// once its lists have grown.
type player struct {
	board, saved *board.Board
	random       board.Random
	bonus        bool
	// fixed is the number of first moves that every game keeps.
	fixed int
	// loans are the slots of dots that the player has beyond the grid's start.
	loans []board.Line
	// start is nil, or all of a start from a mould, of which a game may not need every dot.
	start []model.Point

	// game is the game on the board, and rack its rack.
	game []board.Step
	rack int
	// removed are the steps that were taken out, in order, and wanted marks their lines.
	removed []board.Step
	wanted  []bool
	// open are lines yet to be looked at, and others are open lines that are not wanted.
	open, others []board.Line
	// dear are lines that need dots from the rack.
	dear []board.Line
}

func newPlayer(grid *board.Grid, fixed int, random *rand.PCG) *player {
	return &player{
		board: grid.NewBoard(), saved: grid.NewBoard(), random: board.Random(random.Uint64()), bonus: grid.Rules() == model.Bonus,
		fixed: fixed, wanted: make([]bool, grid.Size()),
	}
}

// load puts a game on the board, as the parent of the next playouts.
func (p *player) load(game []board.Step) {
	p.board.ResetWith(p.loans)
	p.game, p.rack = p.game[:0], 0
	for _, step := range game {
		p.open = p.open[:0]
		p.play(step.Line)
	}
	p.saved.CopyFrom(p.board)
}

func (p *player) play(line board.Line) {
	var step board.Step
	step, p.open = p.board.Draw(line, p.open)
	p.game = append(p.game, step)
	p.rack += 1 - step.Added()
}

// complete plays on from a game at random.
func (p *player) complete(game []board.Step) {
	p.load(game)
	p.removed = p.removed[:0]
	p.scan()
	p.finish()
}

func (p *player) scan() {
	if p.bonus {
		p.open = p.board.Scan(p.open[:0], 0, 1)
	} else {
		p.open = p.board.Scan(p.open[:0], 1, 1)
	}
}

// mutate takes parent[at] out of the loaded game, with all that depends on it, and
// plays another move in its place. Then it puts back what it can, and plays on at
// random. It returns false if there was no other move.
func (p *player) mutate(parent []board.Step, at int) bool {
	p.board.CopyFrom(p.saved)
	p.remove(parent, at)
	p.scan()
	p.others = p.others[:0]
	for _, line := range p.open {
		if !p.wanted[line] {
			p.others = append(p.others, line)
		}
	}
	line, ok := p.choose()
	if ok {
		p.play(line)
		p.finish()
	}
	for _, step := range p.removed {
		p.wanted[step.Line] = false
	}
	return ok
}

func (p *player) remove(parent []board.Step, at int) {
	p.game, p.removed, p.rack = append(p.game[:0], parent[:at]...), p.removed[:0], 0
	if p.bonus {
		for _, step := range p.game {
			p.rack += 1 - step.Added()
		}
	}
	for i, step := range parent[at:] {
		if i > 0 && p.board.Missing(step.Line) == 0 && step.Added() <= p.rack+1 {
			p.game = append(p.game, step)
			p.rack += 1 - step.Added()
			continue
		}
		p.board.Erase(step)
		p.removed = append(p.removed, step)
		p.wanted[step.Line] = true
	}
}

// finish plays to the end: a wanted line whenever there is one, and otherwise any.
func (p *player) finish() {
	p.others = p.others[:0]
	for len(p.game) <= model.MaxMoves {
		for i := 0; i < len(p.open); i++ {
			if line := p.open[i]; !p.wanted[line] {
				p.others = append(p.others, line)
			} else if cost := p.board.Cost(line); cost == 1 || cost == 0 && p.bonus {
				p.play(line)
			}
		}
		p.open = p.open[:0]
		if line, ok := p.wantedFromRack(); ok {
			p.play(line)
		} else if line, ok = p.choose(); ok {
			p.play(line)
		} else {
			return
		}
	}
}

// wantedFromRack finds the first wanted line that the rack can pay for. Taking them
// in their old order keeps the rack from running out where it did not before.
func (p *player) wantedFromRack() (board.Line, bool) {
	if p.rack > 0 {
		for _, step := range p.removed {
			if p.board.Cost(step.Line) <= min(p.rack+1, step.Added()) {
				return step.Line, true
			}
		}
	}
	return 0, false
}

// One random move in dearOdds draws on the rack, when it has a dot.
const dearOdds = 8

// choose picks a move at random from others, or one that draws on the rack.
func (p *player) choose() (line board.Line, ok bool) {
	if !p.bonus {
		line, p.others, ok = p.board.TakeRandom(p.others, &p.random)
		return line, ok
	}
	p.others = slices.DeleteFunc(p.others, func(line board.Line) bool { return p.board.Cost(line) > 1 })
	list := p.others
	if p.rack > 0 && p.random.Below(dearOdds) == 0 {
		if p.dear = p.board.Scan(p.dear[:0], 2, 2); len(p.dear) > 0 {
			list = p.dear
		}
	}
	for cost := 2; len(list) == 0; cost++ {
		if cost > min(p.rack+1, p.board.Length()) {
			return 0, false
		}
		p.dear = p.board.Scan(p.dear[:0], cost, cost)
		list = p.dear
	}
	return list[p.random.Below(len(list))], true
}
