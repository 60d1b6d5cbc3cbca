package breed

import (
	"kreski/engine/internal/board"
	"kreski/engine/internal/drift"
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
	// founders are the new games that begin a colony.
	founders int
	// perTrack is what a game loses in merit in a colony for its size. A compact one has more room to grow.
	perTrack float64
	families family.Rules
	habits   drift.Habits
}

// beyondLuck is a price at which no loan is taken.
const beyondLuck = 20

var (
	givenStart = tuning{
		temperature: span{0.18, 0.32}, price: span{0.8, 1.7}, tension: span{0, 0.16},
		lastTemperature: 0.18, lastPrice: 2.4, spring: 0.3,
		sweeps: span{0.4, 1.2}, kept: span{0.55, 1.1}, roundShare: 0.3, patience: 150, morePatience: 18,
		founders: 8, perTrack: 0.7, families: family.Rules{Common: 0.75, TurnCost: 3},
		habits: drift.Habits{Slides: 24, Trades: 3, MostDoubt: 4},
	}
	// The loans are the start. A low price keeps all of them in use, and new orders move them.
	freeStart = tuning{
		temperature: span{0.11, 0.23}, price: span{0.65, 1.2}, tension: span{0, 0.02},
		lastTemperature: 0.14, lastPrice: 1.3, spring: 0.35,
		sweeps: span{0.1, 0.7}, kept: span{0.65, 1.2}, roundShare: 0.05, patience: 100, morePatience: 3,
		founders: 8, families: family.Rules{Common: 0.83, TurnCost: 3.5},
		habits: drift.Habits{Slides: 20, MostDoubt: 2},
	}
	// A loan would be one more dot in the rack for the whole game, and never repaid. The
	// rack itself frees the set, if saving it is worth a little.
	bonus = tuning{
		temperature: span{0.28, 0.5}, price: span{beyondLuck, beyondLuck}, tension: span{0.01, 0.08}, saving: span{0.05, 0.25},
		lastTemperature: 0.18, lastPrice: beyondLuck, spring: 0.3,
		sweeps: span{0.08, 0.45}, kept: span{0.35, 0.9}, roundShare: 0.05, patience: 100, morePatience: 3,
		founders: 5, perTrack: 0.1, families: family.Rules{Common: 0.85, TurnCost: 7.5},
		habits: drift.Habits{Slides: 24, Employments: 8, MostDoubt: 5},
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
