package model

// Limits on what files and flags may ask for. They are far above real use, and
// keep every sum in the checker well inside 64 bits.
const (
	// MaxCoordinate bounds the size of a coordinate.
	MaxCoordinate = 100_000_000
	// MaxDots bounds the dots of a start.
	MaxDots = 10_000
	// MaxMoves bounds the moves of a game.
	MaxMoves = 100_000
	// MaxBudget bounds the budget of a claim or a drawing.
	MaxBudget = 1000
	// MaxRegionSide bounds the width and the height of a region.
	MaxRegionSide = 200
)
