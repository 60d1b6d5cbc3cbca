package breed

import (
	"kreski/engine/internal/board"
	"kreski/engine/internal/family"
	"kreski/model"
)

// span is a range from which a setting is drawn each time, since no one value suits every game.
type span struct{ lo, hi float64 }

// tuning holds the settings that differ between kinds of game. They were chosen on lines of
// five and starts of 36 dots.
type tuning struct {
	// These are a drift's first temperature, price and tension, and its saving, in the unit of a cooling.
	// Much hotter a game melts, and much colder it hardly changes.
	temperature, price, tension, saving span
	// These are its last temperature and price, and its spring.
	lastTemperature, lastPrice, spring float64
	// sweeps are those of a stage, for each dot of the best game.
	sweeps span
	// kept is the share of a parent that a drift begins with.
	kept span
	// roundShare is the share of the playouts that goes to rounds.
	roundShare float64
	// patience is the number of turns without a gain that ends the first colony. Each later
	// one has morePatience turns more.
	patience, morePatience int
	families               family.Rules
}

// beyondLuck is a price at which no loan is taken.
const beyondLuck = 20

var (
	givenStart = tuning{
		temperature: span{0.18, 0.32}, price: span{0.8, 1.7}, tension: span{0, 0.16},
		lastTemperature: 0.18, lastPrice: 2.4, spring: 0.3,
		sweeps: span{0.4, 1.2}, kept: span{0.55, 1.1}, roundShare: 0.3, patience: 150, morePatience: 18,
		families: family.Rules{Common: 0.75, TurnCost: 3},
	}
	// The loans are the start. A stiff spring and a low price keep all of them in use while they move.
	freeStart = tuning{
		temperature: span{0.16, 0.34}, price: span{0.8, 1.5}, tension: span{0, 0.06},
		lastTemperature: 0.2, lastPrice: 1.3, spring: 1,
		sweeps: span{0.05, 0.35}, kept: span{0.65, 1.2}, roundShare: 0.05, patience: 100, morePatience: 3,
		families: family.Rules{Common: 0.83, TurnCost: 5},
	}
	// A loan would be one more dot in the rack for the whole game, and never repaid. The
	// rack itself frees the set, if saving it is worth a little.
	bonus = tuning{
		temperature: span{0.3, 0.55}, price: span{beyondLuck, beyondLuck}, tension: span{0.02, 0.2}, saving: span{0.1, 0.5},
		lastTemperature: 0.24, lastPrice: beyondLuck, spring: 0.3,
		sweeps: span{0.05, 0.3}, kept: span{0.35, 0.9}, roundShare: 0.05, patience: 100, morePatience: 3,
		families: family.Rules{Common: 0.85, TurnCost: 7},
	}
)

func tuningFor(grid *board.Grid) tuning {
	switch {
	case grid.AnyStart():
		return freeStart
	case grid.Rules() == model.Bonus:
		return bonus
	}
	return givenStart
}
