package drift

import "math"

// Climate sets how freely a set changes. Its figures are in lines.
type Climate struct {
	Temperature float64
	// Allowance is the number of loans that the set is to stay near. Loans past it
	// cost Price each, and Spring times the square of their number.
	Allowance     int
	Price, Spring float64
}

const (
	// certain is the odds of a change that is always accepted.
	certain = 1 << 24
	// leeway is how far the loans may stray from the allowance, and one more.
	leeway = 8
)

// climate holds the odds of the Metropolis rule.
type climate struct {
	allowance int
	// odds are by the loans past the allowance, plus leeway, and by the change's kind.
	odds [2*leeway + 1][64]uint32
}

// kind numbers a change in the lines and in the loans.
func kind(lines, loans int) int { return (24 + 16*lines + loans) & 63 }

// SetClimate must be called before the first Sweep.
func (s *Set) SetClimate(c Climate) {
	const longestLine = 5
	s.allowance = c.Allowance
	for over := -leeway; over <= leeway; over++ {
		for loans := -longestLine; loans <= longestLine; loans++ {
			cost := float64(loans) * (c.Price + c.Spring*float64(2*over+loans))
			if loans > 0 && over+loans >= leeway {
				cost = math.Inf(1)
			}
			for lines := -1; lines <= 1; lines++ {
				s.odds[over+leeway][kind(lines, loans)] = uint32(certain * min(1, math.Exp((float64(lines)-cost)/c.Temperature)))
			}
		}
	}
}

func (s *Set) oddsNow() *[64]uint32 {
	return &s.odds[min(max(s.loans-s.allowance, -leeway), leeway)+leeway]
}
