package mould

import (
	"math/rand/v2"

	"kreski/model"
)

const (
	// mostListed is the most dots in all the starts of a family that is listed in full.
	mostListed = 1 << 19
	// mostSeen bounds the starts that are remembered. It is more than any list has.
	mostSeen = 1 << 16
)

// Supply hands out the starts of some moulds: all of a small family, and samples of a large one.
type Supply struct {
	moulds Moulds
	random *rand.Rand
	// list is what is left of a small family. It is nil for a large one.
	list [][]model.Point
	seen map[string]bool
}

// NewSupply returns a supply for one thread at a time.
func NewSupply(moulds Moulds, random *rand.Rand) *Supply {
	dots := len(moulds[0].Kept) + moulds[0].Spare
	s := &Supply{moulds: moulds, random: random, list: moulds.list(mostListed / max(dots, 32)), seen: map[string]bool{}}
	random.Shuffle(len(s.list), func(i, j int) { s.list[i], s.list[j] = s.list[j], s.list[i] })
	return s
}

// Listed reports whether the family is small enough to be handed out in full.
func (s *Supply) Listed() bool { return s.list != nil }

// Next returns a start, which may differ only a little from a good one. It is nil when a list is at its end.
func (s *Supply) Next(good []model.Point) (start []model.Point) {
	if s.Listed() {
		for len(s.list) > 0 {
			if start, s.list = s.list[0], s.list[1:]; s.note(start) {
				return start
			}
		}
		return nil
	}
	const tries = 8
	for range tries {
		if start = s.draw(good); start != nil && s.note(start) {
			return start
		}
	}
	return s.moulds.Any(s.random).Sample(s.random)
}

// note remembers a start, and reports whether it is new up to symmetry.
func (s *Supply) note(start []model.Point) bool {
	if len(s.seen) >= mostSeen {
		clear(s.seen)
	}
	k := key(start)
	known := s.seen[k]
	s.seen[k] = true
	return !known
}

func (s *Supply) draw(good []model.Point) []model.Point {
	if m := s.moulds.Holding(good, s.random); m != nil && s.random.IntN(2) == 0 {
		return m.vary(good, s.random)
	}
	return s.moulds.Any(s.random).Sample(s.random)
}
