package breed

import (
	"math/rand/v2"
	"slices"

	"kreski/engine/internal/board"
)

// unknot plays as many of the lines as it readily can, from whatever start they need. It
// works backwards: a line with a point that no other covers can come last, and add that
// point. When there is none the lines are a knot, and the one that is least covered goes.
func unknot(grid *board.Grid, lines []board.Line, random *rand.Rand) (game []board.Step) {
	across, length := grid.Across(), board.Line(grid.Length())
	cover := make([]int, grid.Size())
	count := func(line board.Line, change int) {
		for k := range length {
			cover[across[line+k][0]] += change
		}
	}
	weight := func(line board.Line) (sum int) {
		for k := range length {
			sum += cover[across[line+k][0]]
		}
		return sum
	}
	playLast := func(line board.Line) bool {
		for k := range length {
			if cover[across[line+k][0]] == 1 {
				game = append(game, board.Step{Line: line, Dots: 1 << k})
				count(line, -1)
				return true
			}
		}
		return false
	}
	random.Shuffle(len(lines), func(a, b int) { lines[a], lines[b] = lines[b], lines[a] })
	for _, line := range lines {
		count(line, 1)
	}
	for len(lines) > 0 {
		before := len(lines)
		if lines = slices.DeleteFunc(lines, playLast); len(lines) == before {
			loosest := slices.MinFunc(lines, func(a, b board.Line) int { return weight(a) - weight(b) })
			count(loosest, -1)
			lines = slices.DeleteFunc(lines, func(line board.Line) bool { return line == loosest })
		}
	}
	slices.Reverse(game)
	return game
}
