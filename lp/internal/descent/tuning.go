package descent

import "kreski/model"

// fullWorth is what a line earns before its dots are paid for: the scale plus λ. It is
// the same in every case, and as large as leaves the 16-bit walks room for their sums.
const fullWorth = 13_000

// Steps, in smoothing widths for a whole gradient. All figures in this file were
// fitted with BenchmarkTreeSize, and docs/prover.md says what they do.
const (
	dotStep      = 0.08
	straightStep = 0.28
	diagonalStep = 0.215
	lineStep     = 0.033
	priceStep    = 0.05
	lambdaStep   = 0.06
)

// Smoothing widths. A descent goes from firstWidth, or from coldWidth if it inherits
// nothing, down to lastWidth. A line's choice of the point it pays for is far sharper.
const (
	firstWidth      = 0.045 * fullWorth
	coldWidth       = 0.065 * fullWorth
	lastWidth       = 0.0017 * fullWorth
	priceWidthPart  = 0.06
	leastPriceWidth = 4
)

const (
	coldIterations = 240
	// stretch is the number of iterations between two looks at the bound.
	stretch = 10
	// spare is the slack at which a descent stops. It pays for coarse rounding.
	spare = fullWorth / 80
)

// momentumAt rises from 0 towards 1, as in Nesterov's method.
func momentumAt(iteration int) float64 { return float64(iteration) / (float64(iteration) + 1.8) }

// A tuning has the figures that are best set for each variant.
type tuning struct {
	// A descent takes at most so many iterations. From the part giveUp of them on, it stops
	// if the excess is more than hope times the last stretch's gain.
	iterations   int
	giveUp, hope float64
	// The steps of a diagonal's multiplier and of its offset.
	muStep, emptyStep float64
	// leafUnit scales the unit to which a leaf is rounded.
	leafUnit float64
	// leastFixed is the fewest fixed points that pay for a numbers step.
	leastFixed float64
	// trialGap is the gap above which a split is chosen by trial descents, or 0 for never.
	trialGap float64
}

func tuningFor(v model.Variant) tuning {
	if v.Touching() {
		return tuning{iterations: 80, giveUp: 0.62, hope: 2.5, muStep: 0.13, emptyStep: 0.3, leafUnit: 0.035, leastFixed: 8}
	}
	return tuning{iterations: 100, giveUp: 0.62, hope: 2.5, muStep: 0.3, emptyStep: 1, leafUnit: 0.018, leastFixed: 4, trialGap: 0.8}
}
