package drift

import (
	"math"

	"kreski/engine/internal/board"
)

// replaying is the state of one search for a new order of a bonus game.
type replaying struct {
	// ready are the lines that lack at most one dot, and waiting those that lacked more when last seen.
	played, ready, waiting []board.Line
	added                  []arrival
}

// arrival is a new dot, and the number of lines that were played before it.
type arrival struct {
	dot  cell
	turn int
}

// reorderBonus puts in line for gone if a replay finds an order in which the rack pays for
// every dot. Only line may be none, and the set must have no loans.
func (s *Set) reorderBonus(gone, line board.Line) bool {
	subject := line
	if line == none {
		subject = gone
	}
	if !s.hopeful(subject) || !s.learn(subject, s.replay(gone, line)) {
		return false
	}
	s.swap(gone, line)
	s.idle, s.loans = s.idle[:0], s.loans[:0]
	added := s.added
	for turn, played := range s.played {
		s.members[played].dot = nowhere
		s.idle = append(s.idle, played)
		for ; len(added) > 0 && added[0].turn == turn; added = added[1:] {
			last := len(s.idle) - 1
			payer, p := s.idle[last], &s.points[added[0].dot]
			s.idle, s.members[payer].dot, p.owner = s.idle[:last], added[0].dot, payer
			p.time = int64(turn)*spacing - int64(bit(payer != played))*spacing/2
		}
	}
	return true
}

// replay plays the lines from the position, with line for gone, and reports whether it got
// through them all. It spends from the rack only when no other line can be played.
func (s *Set) replay(gone, line board.Line) bool {
	s.stamp++
	s.played, s.ready, s.waiting, s.added = s.played[:0], s.ready[:0], s.waiting[:0], s.added[:0]
	s.hold(gone, none)
	if line != none {
		s.hold(line, line)
		s.enlist(line)
	}
	for _, other := range s.lines {
		if other != gone {
			s.enlist(other)
		}
	}
	all := len(s.ready) + len(s.waiting)
	for len(s.played) < all {
		var next board.Line
		if last := len(s.ready) - 1; last >= 0 {
			next, s.ready = s.ready[last], s.ready[:last]
		} else if next = s.affordable(gone, line); next == none {
			break
		}
		s.play(next)
	}
	if line != none {
		s.hold(line, none)
	}
	s.hold(gone, gone)
	return len(s.played) == all
}

func (s *Set) enlist(line board.Line) {
	m := &s.members[line]
	m.lacks = 0
	for _, c := range s.cellsOf(line) {
		m.lacks += int8(bit(s.points[c].cover < given))
	}
	if m.lacks <= 1 {
		s.ready = append(s.ready, line)
	} else {
		s.waiting = append(s.waiting, line)
	}
}

// affordable picks a waiting line that the rack can pay for, or none. The old order worked,
// so it picks the earliest in that, with line in the place of gone.
func (s *Set) affordable(gone, line board.Line) board.Line {
	rack, kept := len(s.played)-len(s.added), 0
	next, earliest := none, int64(math.MaxInt64)
	for _, other := range s.waiting {
		lacks := int(s.members[other].lacks)
		s.waiting[kept] = other
		kept += bit(lacks > 1)
		if lacks > 1 && lacks <= rack+1 {
			time := s.timeOf(other)
			if other == line {
				time = s.timeOf(gone)
			}
			if time < earliest {
				next, earliest = other, time
			}
		}
	}
	s.waiting, s.members[next].lacks = s.waiting[:kept], 0
	return next
}

// play adds the dots that a line lacks, and readies the lines that then lack only one.
func (s *Set) play(line board.Line) {
	supply := func(user board.Line) {
		m := &s.members[user]
		if m.lacks--; m.lacks == 1 && user != none {
			s.ready = append(s.ready, user)
		}
	}
	for _, c := range s.cellsOf(line) {
		p := &s.points[c]
		if p.cover >= given || p.seen == s.stamp {
			continue
		}
		p.seen, s.added = s.stamp, append(s.added, arrival{c, len(s.played)})
		for _, slot := range &s.across[c] {
			user, touching := s.holder[slot], s.holder[slot-(s.length-s.reach)]
			if supply(user); touching != user {
				supply(touching)
			}
		}
	}
	s.played = append(s.played, line)
}
