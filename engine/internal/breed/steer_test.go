package breed

import (
	"math/rand/v2"
	"slices"
	"testing"

	"kreski/engine/check"
	"kreski/engine/internal/board"
	"kreski/engine/internal/race"
	"kreski/model"
	"kreski/model/gamefile"
)

func bonusWorker(t *testing.T, layout model.Layout) *worker {
	t.Helper()
	layout.Rules = model.Bonus
	grid, err := board.NewGrid(layout.Claim(), nil, 16)
	if err != nil {
		t.Fatal(err)
	}
	return newWorker(NewJob(race.New(t.Context(), layout.Claim().EmptyGame(), race.Rules{}), grid, 0, nil), rand.NewPCG(1, 2))
}

func shippedGame(t *testing.T, name string) model.Game {
	t.Helper()
	file, err := gamefile.Load("../../../certificates/games/"+name+".game", gamefile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file.Game
}

func TestAGuideIsLaidOverTheStartInManyPlaces(t *testing.T) {
	drawing, start := shippedGame(t, "5T-b36-317").Moves, model.Cross(model.Touching5).Claim().Start
	random, places := rand.New(rand.NewPCG(1, 2)), map[model.Point]bool{}
	for range 30 {
		shift := placeOver(start, drawing, model.Touching5, random)
		places[shift] = true
		for _, dot := range start {
			if !slices.ContainsFunc(drawing, func(m model.Move) bool { return slices.Contains(m.Line.Points(model.Touching5), dot.Sub(shift)) }) {
				t.Fatalf("a shift of %v leaves %v out", shift, dot)
			}
		}
	}
	if len(places) < 15 {
		t.Errorf("only %d places", len(places))
	}
}

func TestAPullGrowsTheFavouredLines(t *testing.T) {
	shared := func(pull float64) (lines int) {
		w := bonusWorker(t, model.Cross(model.Touching5))
		w.job.hoped.Store(210)
		favoured := w.lay(shippedGame(t, "5T-cross-bonus-216").Moves, model.Point{})
		w.set.Favour(favoured)
		for range 4 {
			w.load(w.finish(nil))
			plan := w.plan(1)
			plan.hot.Pull = pull
			for _, step := range w.anneal(plan, 1, nil) {
				if slices.Contains(favoured, step.Line) {
					lines++
				}
			}
		}
		return lines
	}
	if free, pulled := shared(0), shared(4); pulled < 2*free {
		t.Errorf("%d favoured lines with a pull, and %d without", pulled, free)
	}
}

func TestSteeredGamesAreLegalAndLong(t *testing.T) {
	for v, least := range map[model.Variant]int{model.Touching5: 130, model.Disjoint5: 70, model.Disjoint4: 30} {
		w := bonusWorker(t, model.Cross(v))
		for range 10 {
			if w.steers() {
				t.Fatalf("%v: steering in the first era", v)
			}
			game := w.job.grid.Game(w.steer())
			if err := check.Game(game); err != nil {
				t.Fatalf("%v: %v", v, err)
			}
		}
		if w.job.race.Score() < least {
			t.Errorf("%v: only %d lines", v, w.job.race.Score())
		}
	}
}
