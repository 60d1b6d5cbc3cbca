package enumerate

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"kreski/engine/internal/board"
)

// Estimate guesses how many positions Standard would visit, by Knuth's method.
// Each probe walks from the start and tosses a coin for "now or never" at each
// playable line. A position that it meets with probability p stands for 1/p
// positions, so the mean over the probes is unbiased. The result is +Inf if a game
// passes MaxDepth, and means nothing if cramped is true or the context has ended.
// More probes would only raise the guess, so it stops once that passes the ceiling.
func Estimate(ctx context.Context, grid *board.Grid, ceiling float64) (positions float64, cramped bool) {
	const (
		probes = 20_000
		// Playing a line opens others, so more than half of the tree lies that way.
		playChance = 0.6
		tiny       = MaxDepth
	)
	random := rand.New(rand.NewPCG(1, 1))
	b := grid.NewBoard()
	first := b.Scan(nil, 1, 1)
	// A tiny tree takes far less to count than to probe.
	if left := tiny; len(first) < tiny && countDown(b, first, &left) {
		return float64(1 + tiny - left), b.Cramped()
	}
	var open []board.Line
	positions = 1
	for probe := 0; probe < probes && positions <= ceiling && !b.Cramped() && ctx.Err() == nil; probe++ {
		b.Reset()
		open = append(open[:0], first...)
		for weight, depth := 1.0, 0; len(open) > 0; {
			line := open[len(open)-1]
			open = open[:len(open)-1]
			if b.Cost(line) != 1 {
				continue
			}
			// The position with this line is counted whichever way the coin falls.
			positions += weight / probes
			if random.Float64() >= playChance {
				weight /= 1 - playChance
				continue
			}
			if depth++; depth > MaxDepth {
				return math.Inf(1), false
			}
			weight /= playChance
			_, open = b.Draw(line, open)
		}
	}
	return positions, b.Cramped() && positions <= ceiling
}

// countDown takes one from left for each position beyond the board's that plays only
// lines of open now, and reports whether left was enough.
func countDown(b *board.Board, open []board.Line, left *int) bool {
	for i, line := range open {
		if b.Cost(line) != 1 {
			continue
		}
		step, next := b.Draw(line, slices.Clone(open[i+1:]))
		*left--
		enough := *left >= 0 && countDown(b, next, left)
		if b.Erase(step); !enough {
			return false
		}
	}
	return true
}
