package board

import (
	"testing"

	"kreski/model"
)

// randomPlayer plays uniformly random standard games from the cross.
type randomPlayer struct {
	board       *Board
	first, open []Line
	random      Random
}

func newRandomPlayer(t testing.TB) *randomPlayer {
	grid, err := NewGrid(model.Cross(model.Touching5).Claim(), nil, 12)
	if err != nil {
		t.Fatal(err)
	}
	b := grid.NewBoard()
	return &randomPlayer{board: b, first: b.Scan(nil, 1, 1), open: make([]Line, 0, 256), random: 1}
}

func (p *randomPlayer) play() (score int) {
	b := p.board
	b.Reset()
	p.open = append(p.open[:0], p.first...)
	for open := p.open; ; score++ {
		line, rest, ok := b.TakeRandom(open, &p.random)
		if !ok {
			return score
		}
		_, open = b.Draw(line, rest)
	}
}

func TestRandomGamesHaveTheKnownMean(t *testing.T) {
	const games = 50_000
	p, total := newRandomPlayer(t), 0
	for range games {
		total += p.play()
	}
	if mean := float64(total) / games; mean < 53.3 || mean > 53.9 {
		t.Errorf("a random game averages %.2f moves, want 53.6", mean)
	}
	if allocations := testing.AllocsPerRun(100, func() { p.play() }); allocations != 0 {
		t.Errorf("a playout allocates %v times", allocations)
	}
}

func BenchmarkRandomPlayout(b *testing.B) {
	p, total := newRandomPlayer(b), 0
	for b.Loop() {
		total += p.play()
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "playouts/s")
	b.ReportMetric(float64(total)/float64(b.N), "moves/playout")
}
