package descent

import (
	"kreski/lp/internal/strip/cases"
	"kreski/lp/internal/strip/lanes"
)

// fullWorth is what a line earns before its dots are paid for: the scale plus λ. It is
// the same in every case, and as large as leaves the 16-bit walks room for their sums.
const fullWorth = 13_000

// A line's choice of the point it pays for is far sharper than a walk's choices.
const priceWidthPart, leastPriceWidth = 0.06, 4

const (
	// The momentum rises from 0 as i/(i+drag). It is soon near 1, since the numbers have far to go on a slight slope.
	drag = 0.3
	// lead is that of a lanes.Move. It damps the quick swings in the momentum's place.
	lead = 0.39
	// lastStep is the part that is left of the steps for each width, at the end of a descent.
	lastStep = 0.59
	// A descent takes from shortest to longest times its tuning's iterations.
	shortest, longest = 0.4, 2
	// One that inherits nothing is coldLength times as long, and has no forecast for coldPatience iterations.
	coldWidth, coldLength, coldPatience = 0.04, 1.8, 60
	// stretch is the number of iterations between two looks at the bound.
	stretch         = 10
	trialIterations = 30
	// A forecast lies the part lean of the way from the blend to the longest paths, less earlyGain over the iterations so far.
	lean, earlyGain = 0.3, 5
	// spare is the slack at which a descent stops. It pays for coarse rounding.
	spare = fullWorth / 80
)

// Rounding. A unit is this many times what a leaf's slack, or a fixing step's excess, can afford. A leaf's is
// divided by the root of its number of points, so that its first rounding nearly always closes it.
const leafUnit, fixUnit = 0.72, 0.025

// A stride is how far a kind of feature moves, in smoothing widths for a whole gradient.
type stride struct {
	step float64
	lanes.Caution
}

// A tuning has the figures that depend on the kind of case. Widths and gaps are in the worth of a line.
// All were fitted to the trees of the long proofs, and docs/prover.md says what they do.
type tuning struct {
	dot, straight, diagonal, line, price stride
	// These are the steps of λ, of a diagonal's multiplier and of its offset.
	lambdaStep, muStep, emptyStep float64

	// A descent goes from firstWidth down to lastWidth, whose logarithm falls as the power linger of the way gone.
	// The first falls too, by nearWidth for each line, as the case above comes near to closing.
	firstWidth, nearWidth, lastWidth, linger float64
	// It takes iterations, and the part perGap more for each line of its forecast. Until there is one it goes by the gap above.
	iterations, perGap, perGapAbove float64
	// lateGain is what the numbers gain in the course of a descent, beside earlyGain. It gives up at a forecast
	// above doubt. Both shrink with the way left.
	lateGain, doubt float64

	// A numbers step pays if it fixes so many points, or such a part of the open ones.
	leastFixed, leastPart float64
	split                 splitWeights
}

// forBoxes was fitted to 5T from any 36 dots.
var forBoxes = tuning{
	dot:      stride{0.52, lanes.Caution{Reach: 0.58, Floor: 0.17}},
	straight: stride{0.72, lanes.Caution{Reach: 0.3, Floor: 0.28}},
	diagonal: stride{0.67, lanes.Caution{Reach: 0.3, Floor: 0.35}},
	line:     stride{0.083, lanes.Caution{Reach: 0.85, Floor: 0.36}},

	lambdaStep: 0.17, muStep: 0.36, emptyStep: 0.27,
	firstWidth: 0.0267, nearWidth: 1.55, lastWidth: 0.00061, linger: 2.14,
	iterations: 78, perGap: 3.05, perGapAbove: 0.88, lateGain: 0.07, doubt: 0.35,
	// Here a few fixed points hardly shrink the tree, and their numbers take as much room as a leaf's.
	leastFixed: 70, leastPart: 0.25,
	split: splitWeights{
		bestChance: 0.76, neighbours: 0.075, covariance: 1, pairs: 0.056, steepness: 0.13, beyond: 0.055, lines: 0.115, lineEnds: 0.07,
		around: -0.012, slope: 0.05, gaps: 0.19, dots: 0.022, tension: -0.3,
	},
}

// forStarts was fitted to 5D from the cross and 5T from a block of 5 x 4, whose drawings are smaller and sharper.
var forStarts = tuning{
	dot:      stride{0.67, lanes.Caution{Reach: 0.58, Floor: 0.26}},
	straight: stride{0.65, lanes.Caution{Reach: 0.3, Floor: 0.38}},
	diagonal: stride{0.56, lanes.Caution{Reach: 0.3, Floor: 0.35}},
	line:     stride{0.16, lanes.Caution{Reach: 0.85, Floor: 0.36}},
	price:    stride{0.1, lanes.Caution{Floor: 1}},

	lambdaStep: 0.38, muStep: 0.11, emptyStep: 0.45,
	firstWidth: 0.031, lastWidth: 0.0009, linger: 1.45,
	iterations: 108, perGap: 4, perGapAbove: 1.1, lateGain: 0.16, doubt: 0.17,
	leastFixed: 4, leastPart: 0.1,
	split: splitWeights{
		bestChance: 0.78, neighbours: 0.105, covariance: 1.4, pairs: 0.043, steepness: 0.05, beyond: 0.08, lines: 0.09, lineEnds: 0.01,
		around: -0.003, gaps: 0.01, tension: -0.24,
	},
}

func tuningFor(c cases.Case) tuning {
	if !c.Variant.Touching() {
		t := forStarts
		t.price.step = 0.32
		return t
	} else if c.Priced() {
		return forStarts
	}
	t := forBoxes
	t.iterations *= min(1, 0.42+0.025*float64(min(c.Size.X, c.Size.Y)))
	return t
}
