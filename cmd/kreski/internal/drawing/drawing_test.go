package drawing

import (
	"math/rand/v2"
	"strings"
	"testing"

	"kreski/engine/check"
	"kreski/model"
)

func TestLinesOfARun(t *testing.T) {
	// The digits are the lines in a run of 0, 1, 2, ... dots.
	for v, want := range map[model.Variant]string{
		model.Touching5: "00000111122223", model.Disjoint5: "00000111112222",
		model.Touching4: "00001112223334", model.Disjoint4: "00001111222233",
	} {
		for d := range model.Directions {
			var got strings.Builder
			var run []model.Point
			for k := range len(want) {
				got.WriteByte('0' + byte(len(On(v, run).Lines())))
				run = append(run, model.Point{}.Step(d, k))
			}
			if got.String() != want {
				t.Errorf("%v, %v: %s, want %s", v, d, &got, want)
			}
		}
	}
}

func TestLinesAreLegalAndGainsAreTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, v := range model.Variants() {
		var dots []model.Point
		for range 130 {
			dots = append(dots, model.Point{X: random.IntN(10), Y: random.IntN(10)})
		}
		set := On(v, dots)
		lines := set.Lines()
		if err := check.Game(model.Game{Variant: v, Rules: model.Borrow, Budget: len(set.sorted) - len(lines), Moves: lines}); err != nil {
			t.Errorf("%v: %v", v, err)
		}
		gains := map[model.Point]int{}
		for _, gain := range set.Gains() {
			gains[gain.At] = gain.Lines
		}
		for i := range 14 * 14 {
			p := model.Point{X: i%14 - 2, Y: i/14 - 2}
			if want := len(On(v, append(dots, p)).Lines()) - len(lines); gains[p] != want {
				t.Errorf("%v: a dot at %v adds %d lines, not %d", v, p, want, gains[p])
			}
		}
	}
}
