package board

import (
	"math/rand/v2"
	"testing"

	"kreski/model"
)

// randomPlayer plays uniformly random standard games from the cross.
type randomPlayer struct {
	board       *Board
	first, open []Line
	random      *rand.PCG
}

func newRandomPlayer(t testing.TB) *randomPlayer {
	grid, err := NewGrid(model.Cross(model.Touching5).Claim(), nil, 12)
	if err != nil {
		t.Fatal(err)
	}
	b := grid.NewBoard()
	return &randomPlayer{board: b, first: b.Scan(nil, 1, 1), open: make([]Line, 0, 256), random: rand.NewPCG(1, 2)}
}

func (p *randomPlayer) play() (score int) {
	b := p.board
	b.Reset()
	for open := append(p.open, p.first...); len(open) > 0; score++ {
		_, open = b.Draw(open[p.random.Uint64()>>32*uint64(len(open))>>32], open)
		open = b.KeepStandard(open[:0], open)
	}
	return score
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
