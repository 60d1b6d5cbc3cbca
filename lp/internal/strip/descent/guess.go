package descent

import (
	"math"
	"slices"

	"kreski/certificates"
	"kreski/lp/internal/strip/lanes"
	"kreski/lp/internal/strip/lanes/recipe"
	"kreski/model"
)

// Guess is a case's numbers before rounding: a place for any case within it to start
// from. It never changes once it is made.
type Guess struct {
	Corner, Size  model.Point
	Marks         []certificates.Mark
	Scale, Lambda int
	// Weights has a record for each unbanned point.
	Weights []recipe.Record
	// Diagonals has the multiplier and the offset of those that have any.
	Diagonals []Multiplier
}

// Multiplier belongs to the diagonal on which a line lies.
type Multiplier struct {
	Track      model.Line
	Mu, Offset float64
}

// Guess returns the current numbers.
func (s *Solver) Guess() *Guess {
	g := &Guess{Corner: s.Corner, Size: s.Size, Marks: s.marks, Scale: s.scale(), Lambda: s.lambda, Weights: slices.Clone(s.Weights[1:])}
	for _, d := range s.diagonals {
		if d.mu.ahead != 0 || d.offset.ahead != 0 {
			g.Diagonals = append(g.Diagonals, Multiplier{s.id(d.direction, d.track), d.mu.ahead, d.offset.ahead})
		}
	}
	return g
}

// inherit copies a guess's records. A pair that has come to have one fixed point says
// no more than its other dot, which takes its shares over.
func (s *Solver) inherit(g *Guess) {
	s.inherited = zeros(s.inherited, len(s.grid))
	var fixed []int
	record, shift := int32(0), g.Corner.Sub(s.Corner)
	for y := range g.Size.Y {
		for x, mark := range g.Marks[y*g.Size.X:][:g.Size.X] {
			if mark == certificates.Absent {
				continue
			}
			record++
			p := shift.Add(model.Point{X: x, Y: y})
			if min(p.X, p.Y) < -1 || p.X > s.Size.X || p.Y > s.Size.Y {
				continue
			}
			place := s.place(p)
			if s.inherited[place] = record; s.recordAt[place] != 0 {
				s.Weights[s.recordAt[place]] = g.Weights[record-1]
			}
			if mark != s.grid[place] {
				fixed = append(fixed, place)
			}
		}
	}
	for _, place := range fixed {
		for d, step := range s.forward {
			s.fold(g, recipe.Pairs+recipe.Kind(d), place, place, place-step)
			s.fold(g, recipe.Pairs+recipe.Kind(d), place+step, place, place+step)
		}
	}
}

func (s *Solver) fold(g *Guess, kind recipe.Kind, owner, fixed, other int) {
	if s.grid[other] != certificates.Open {
		return
	}
	pair, dot := &g.Weights[s.inherited[owner]-1], &s.Weights[s.recordAt[other]]
	for _, slot := range recipe.Shares[kind] {
		part := slot - slot%recipe.PartSlots
		if other != owner && slot-part != recipe.Along {
			part ^= recipe.Part(0, recipe.A) // the same strip's other track
		}
		if s.grid[fixed] == certificates.Absent {
			dot[part+recipe.Dot] += pair[slot]
		} else {
			dot[part+recipe.Dot] -= pair[slot]
		}
	}
}

// dead is the record of a present point with nothing to choose, and banned that of no point.
var dead, banned = func() (present, absent recipe.Record) {
	for kind, shares := range recipe.Shares {
		for _, slot := range shares {
			if recipe.Kind(kind) >= recipe.Lines {
				present[slot], absent[slot] = recipe.Never, recipe.Never
			} else if recipe.Kind(kind) == recipe.Dots {
				present[slot], absent[slot] = recipe.Always, recipe.Never
			}
		}
	}
	return present, absent
}()

// blank fills records with marks alone.
func (s *Solver) blank(records []recipe.Record) []recipe.Record {
	records = lanes.Resize(records, len(s.places))
	for i := range records {
		records[i] = dead
	}
	records[0] = banned
	return records
}

// coefficient is what a kind's shares add up to, prices apart.
func (s *Solver) coefficient(kind recipe.Kind) int {
	switch {
	case kind == recipe.Dots:
		return -s.lambda
	case kind >= recipe.Lines:
		return fullWorth
	}
	return 0
}

// balance makes the weights of the live features add up again, which rounding wears
// away, and marks the rest. It multiplies each offset by the factor.
func (s *Solver) balance(factor float64, meanPrice int) {
	const one = 1 << 12
	times := int(math.Round(factor * one))
	from := s.Weights
	s.Weights, s.exact = s.blank(s.exact), from
	for kind, slots := range recipe.Shares[:recipe.Prices] {
		n, total := len(slots), s.coefficient(recipe.Kind(kind))
		perShare := (1<<16 + n/2) / n
		for _, r := range s.live[kind] {
			in, out, sum := &from[r], &s.Weights[r], 0
			for _, slot := range slots {
				sum += int(in[slot&63])
			}
			shift, rest := (total*one-sum*times)*perShare>>16+one/2, total
			for _, slot := range slots[1:] {
				v := max(-recipe.Fixed, min(recipe.Fixed, (int(in[slot&63])*times+shift)>>12))
				out[slot&63], rest = int16(v), rest-v
			}
			out[slots[0]] = int16(max(-recipe.Fixed, min(recipe.Fixed, rest)))
		}
	}
	for _, r := range s.live[recipe.Prices] {
		price := int16(max(-largestPrice, min(largestPrice, (int(from[r][recipe.Cost])-meanPrice)*times>>12)))
		for _, slot := range recipe.Shares[recipe.Prices] {
			s.Weights[r][slot] = price
		}
	}
}

// largestPrice keeps a priced line below the marks.
const largestPrice = 16_000
