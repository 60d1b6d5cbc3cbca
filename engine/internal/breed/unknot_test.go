package breed

import (
	"math/rand/v2"
	"testing"

	"kreski/engine/check"
	"kreski/engine/internal/board"
	"kreski/model"
)

func TestUnknotKeepsAllOfAGameAndCutsADrawing(t *testing.T) {
	for name, playable := range map[string]bool{"5T-cross-178": true, "5D-cross-82": true, "5T-b36-317": false} {
		shipped := shippedGame(t, name)
		var points []model.Point
		for _, move := range shipped.Moves {
			points = append(points, move.Line.Points(shipped.Variant)...)
		}
		grid, err := board.NewGrid(model.AnyStartClaim(shipped.Variant, 36), points, 0)
		if err != nil {
			t.Fatal(err)
		}
		var lines []board.Line
		for _, move := range shipped.Moves {
			line, _ := grid.Find(move.Line)
			lines = append(lines, line)
		}
		all := len(lines)
		game := grid.Game(unknot(grid, lines, rand.New(rand.NewPCG(1, 2))))
		if err := check.Game(game); err != nil || (game.Score() == all) != playable || game.Score() < all*3/4 {
			t.Errorf("%s: %d lines from %d dots: %v", name, game.Score(), len(game.Start), err)
		}
	}
}
