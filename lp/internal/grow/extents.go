package grow

import (
	"math"

	"kreski/certificates"
	"kreski/lp/internal/cases"
)

// spread is how loosely a case knows one of its extents. Near the start every row counts.
func spread(c cases.Case, side int) float64 { return float64(c.Hi[side]+3) / float64(c.Lo[side]+3) }

// divisionOf picks the extent to divide, if the case is not yet narrow enough for points.
func divisionOf(c cases.Case) (side, most int, found bool) {
	if c.Kind != certificates.ExtentsCase || c.Marks != nil {
		return 0, 0, false
	}
	// Cases far from the start close soon, and can share a tree.
	const far = 12
	loose := 0
	if c.Lo[0]+c.Lo[1]+c.Lo[2]+c.Lo[3] >= far && c.Fits() {
		loose = 1
	}
	for i := range c.Lo {
		if c.Hi[i]-c.Lo[i] > loose && (!found || spread(c, i) > spread(c, side)) {
			side, found = i, true
		}
	}
	middle := int(math.Sqrt(float64((c.Lo[side]+3)*(c.Hi[side]+3)))) - 3
	return side, min(middle, c.Hi[side]-1), found
}

// worthTrying reports whether a case that can be divided may well close as it is.
func worthTrying(c cases.Case) bool {
	return c.Fits() && max(spread(c, 0), spread(c, 1), spread(c, 2), spread(c, 3)) <= 2
}
