package breed

import (
	"kreski/engine/internal/drift"
	"kreski/engine/internal/family"
	"kreski/model"
)

// span is a range from which a setting is drawn each time.
type span struct{ lo, hi float64 }

func (s span) at(share float64) float64 { return s.lo + (s.hi-s.lo)*share }

// tuning holds the settings that differ between kinds of game. They were chosen on lines of
// five and starts of 36 dots.
type tuning struct {
	// These are in lines for each dot of the start, and without the allowance. A drift lies between
	// them. A mild one climbs within a family, and a fierce one finds others.
	mild, fierce cooling
	// swell is the loans that a drift is allowed at first and must pay off, for each dot of the
	// start. It runs from mild to fierce.
	swell span
	// sweeps are those of a stage, for each dot of the best game.
	sweeps span
	// kept is the share of a parent that a drift begins with.
	kept span
	// roundShare is the share of the playouts that goes to rounds.
	roundShare float64
	// debtCost is that of each dot that a debtor owes, in lines for each dot of the start, and
	// debtLength the share of the usual length that its drifts have.
	debtCost, debtLength float64
	families             family.Rules
	habits               drift.Habits
}

// beyondLuck is a price at which no loan is taken.
const beyondLuck = 20

var (
	givenStart = tuning{
		mild: cooling{
			hot:  drift.Climate{Temperature: 0.24, Price: 1.75, Spring: 0.07, Tension: -0.02, Gap: 0.23},
			cold: drift.Climate{Temperature: 0.155, Price: 2.3, Spring: 0.07, Tension: -0.02, Gap: 0.23},
		},
		fierce: cooling{
			hot:  drift.Climate{Temperature: 0.37, Price: 1.05, Spring: 0.28, Tension: 0.06, Gap: 0.23},
			cold: drift.Climate{Temperature: 0.18, Price: 2, Spring: 0.38, Tension: -0.02, Gap: 0.23},
		},
		swell: span{0, 0.02}, sweeps: span{0.6, 2.6}, kept: span{0.6, 1}, roundShare: 0.05,
		families: family.Rules{Common: 0.75, TurnCost: 4.5, Patience: 300},
		habits:   drift.Habits{Slides: 45, Trades: 1, MostDoubt: 3},
	}
	// The loans are the start. A low price keeps all of them in use, and new orders move them.
	freeStart = tuning{
		mild: cooling{
			hot:  drift.Climate{Temperature: 0.23, Price: 0.9, Spring: 0.17, Tension: 0.05, Gap: 0.3},
			cold: drift.Climate{Temperature: 0.17, Price: 1, Spring: 0.46, Tension: -0.04, Gap: 0.3},
		},
		fierce: cooling{
			hot:  drift.Climate{Temperature: 0.3, Price: 0.9, Spring: 0.17, Tension: 0.08, Gap: 0.3},
			cold: drift.Climate{Temperature: 0.18, Price: 1, Spring: 0.46, Tension: -0.04, Gap: 0.3},
		},
		swell: span{0.04, 0.09}, sweeps: span{0.9, 3.5}, kept: span{0.4, 1.1}, roundShare: 0.02,
		families: family.Rules{Common: 0.7, TurnCost: 3.5, Patience: 3000},
		habits:   drift.Habits{Slides: 48, MostDoubt: 1},
	}
	// The loans are free to stray from the mould at first, and trades carry the strays until they pair up.
	mouldedStart = tuning{
		mild: cooling{
			hot:  drift.Climate{Temperature: 0.23, Price: 0.9, Spring: 0.17, Tension: 0.05, Gap: 0.3, Strain: 0.55, Burden: 0.3},
			cold: drift.Climate{Temperature: 0.17, Price: 1, Spring: 0.46, Tension: -0.04, Gap: 0.3, Strain: 0.7, Burden: 0.7},
		},
		fierce: cooling{
			hot:  drift.Climate{Temperature: 0.3, Price: 0.9, Spring: 0.17, Tension: 0.08, Gap: 0.3, Strain: 0.4, Burden: 0.3},
			cold: drift.Climate{Temperature: 0.18, Price: 1, Spring: 0.46, Tension: -0.04, Gap: 0.3, Strain: 0.7, Burden: 0.7},
		},
		swell: span{0.04, 0.09}, sweeps: span{0.9, 3.5}, kept: span{0.8, 1.1},
		debtCost: 1, debtLength: 0.4,
		families: family.Rules{Common: 0.7, TurnCost: 3.5, Patience: 3000},
		habits:   drift.Habits{Slides: 48, Trades: 16, MostDoubt: 2},
	}
	// A loan would be one more dot in the rack for the whole game, and never repaid. The
	// rack itself frees the set, if saving it is worth a little.
	bonus = tuning{
		mild: cooling{
			hot:  drift.Climate{Temperature: 0.4, Price: beyondLuck, Tension: 0.03, Gap: 0.35, Saving: 0.12},
			cold: drift.Climate{Temperature: 0.2, Price: beyondLuck, Tension: -0.01, Gap: 0.35, Saving: 0.1},
		},
		fierce: cooling{
			hot:  drift.Climate{Temperature: 0.52, Price: beyondLuck, Tension: 0.04, Gap: 0.3, Saving: 0.12},
			cold: drift.Climate{Temperature: 0.24, Price: beyondLuck, Tension: -0.01, Gap: 0.3, Saving: 0.1},
		},
		sweeps: span{0.5, 3}, kept: span{0.45, 0.9}, roundShare: 0.02,
		families: family.Rules{Common: 0.75, TurnCost: 6, Patience: 300},
		habits:   drift.Habits{Slides: 42, Employments: 5, MostDoubt: 4},
	}
)

func (j *Job) tuningFor() tuning {
	switch {
	case j.leaping:
		// A dot is a whole loan here, and not half of a pair. Leaps give an era more to find.
		t := givenStart
		t.debtCost, t.debtLength, t.families.Patience = 2.4, 1, 1000
		return t
	case j.moulds != nil:
		return mouldedStart
	case j.grid.AnyStart():
		return freeStart
	case j.grid.Rules() == model.Bonus:
		return bonus
	}
	return givenStart
}
