package drift

import "kreski/engine/internal/board"

// Habits share out a set's time among the kinds of change.
type Habits struct {
	// These are the tries of each kind in a sweep.
	Slides, Trades, Employments int
	// A search for a whole new order costs as much as many other tries. For each line it is
	// made once in 2^doubt times. A failure raises the doubt by one, and a success clears it.
	MostDoubt uint8
}

// hopeful reports whether a new order is worth seeking for a line.
func (s *Set) hopeful(line board.Line) bool {
	return s.random.Next()>>32&(1<<s.members[line].doubt-1) == 0
}

// learn notes whether a new order was found for a line, and passes that on.
func (s *Set) learn(line board.Line, found bool) bool {
	m := &s.members[line]
	m.doubt = min(m.doubt+1, s.habits.MostDoubt) * uint8(bit(!found))
	return found
}
