package drift

import (
	"math"

	"kreski/engine/internal/board"
)

// Climate sets how freely a set changes. Its figures are in lines.
type Climate struct {
	Temperature float64
	// Allowance is the number of loans that the set is to stay near. Loans past it
	// cost Price each, and Spring times the square of their number.
	Allowance     int
	Price, Spring float64
	// Tension is the cost of each run of dots, in any direction. It keeps the set compact.
	Tension float64
	// Gap is the cost of a gap between two lines that no line can fill. It wastes dots
	// that a game would not miss until its end.
	Gap float64
	// Saving is the worth of a dot in the rack.
	Saving float64
	// Pull is the worth of each line that the set favours, under bonus rules.
	Pull float64
	// Strain is the cost of each dot by which the loans miss being whole orbits. It is zero for a set without orbits.
	Strain float64
	// Burden is the share of a loan that each such dot also counts as, against the Allowance.
	Burden float64
}

// energy is a cost, in units that make each halving of the odds 1 << 8 of them.
type energy int

// climate is a Climate in units of energy.
type climate struct {
	allowance                                               int
	line, price, spring, tension, gap, saving, pull, strain energy
	burden                                                  energy // in sixteenths
}

// SetClimate must be called before the first Sweep.
func (s *Set) SetClimate(c Climate) {
	scale := func(lines float64) energy { return energy(lines / c.Temperature * (1 << 8 / math.Ln2)) }
	s.climate = climate{c.Allowance, scale(1), scale(c.Price), scale(c.Spring), scale(c.Tension), scale(c.Gap), scale(c.Saving), scale(c.Pull), scale(c.Strain), energy(16 * c.Burden)}
}

// Favour names the lines that earn the climate's Pull, in place of any others.
func (s *Set) Favour(lines []board.Line) {
	clear(s.favoured)
	for _, line := range lines {
		s.favoured[line] = 1
	}
}

// lending is the cost of that many more loans.
func (s *Set) lending(loans int) energy {
	return energy(loans) * (s.price + s.spring*energy(2*(len(s.loans)-s.allowance)+loans) + s.spring*s.burden*s.misfit>>3)
}

// luck turns 32 random bits into the greatest cost that the Metropolis rule accepts. The
// bits of a float are its logarithm, near enough.
func luck(random uint32) energy {
	return (127+32)<<8 - energy(math.Float32bits(float32(int64(random)+1))>>15)
}
