package enumerate

import (
	"context"
	"fmt"

	"kreski/engine/internal/board"
)

// Sample plays a few random standard games, and fills in only Drawn, Cramped and
// Limit. That shows most of what Standard would, for far less.
func Sample(ctx context.Context, grid *board.Grid, opts Options) Tally {
	const games = 256
	tally := Tally{Drawn: make([]bool, grid.Size())}
	random := board.Random(1)
	b := grid.NewBoard()
	first := b.Scan(nil, 1, 1)
	var open []board.Line
	for game := 0; game < games && tally.Limit == "" && !b.Cramped() && ctx.Err() == nil; game++ {
		b.Reset()
		open = append(open[:0], first...)
		for depth := 0; tally.Limit == ""; depth++ {
			if opts.EmptyRack && b.Count(0) > 0 {
				tally.Limit = SavesADot
			}
			line, rest, found := b.TakeRandom(open, &random)
			if !found {
				break
			} else if depth == MaxDepth {
				tally.Limit = fmt.Sprintf(tooDeep, MaxDepth)
			}
			tally.Drawn[line] = true
			_, open = b.Draw(line, rest)
		}
		if len(first) == 0 {
			break
		}
	}
	tally.Cramped = b.Cramped()
	return tally
}
