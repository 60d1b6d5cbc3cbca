package model

// Game is a list of lines that is said to be legal: a game from a start, or
// under borrowing rules a drawing. Only the checker says whether it is.
type Game struct {
	Variant Variant
	Rules   Rules
	// Start is empty under borrowing rules, and Budget counts only under them.
	Start  []Point
	Budget int
	Moves  []Move
	Notes  Notes
}

// Move is one line of a game.
type Move struct {
	Line Line
	// Dots are the dots that the move says it adds. Nil leaves them unstated:
	// they follow from the line and the position.
	Dots []Point
	// FileLine is where the move stood in its file, from 1, or 0 if unknown.
	FileLine int
}

// Notes are what a game file says about a game. They are users' text, and no
// check depends on them.
type Notes struct {
	Title       string
	Author      string
	Source      string
	Description string
	Solver      string
	Tags        []string
}

// Score is the number of lines.
func (g Game) Score() int { return len(g.Moves) }
