package lp_test

import (
	"fmt"
	"sync"
	"testing"

	"kreski/model"
)

// mostBruteDots is the first budget that allows three lines.
const mostBruteDots = 9

// bestFromAnyStart has, for each variant, the best standard score from each number of dots.
var bestFromAnyStart = map[model.Variant]func() [mostBruteDots + 1]int{
	model.Touching5: sync.OnceValue(func() [mostBruteDots + 1]int { return playFromAnyStart(4) }),
	model.Disjoint5: sync.OnceValue(func() [mostBruteDots + 1]int { return playFromAnyStart(5) }),
}

// playFromAnyStart tries every game whose first line begins at the middle of a grid, and
// whose lines of one direction hold so many points each for themselves. A move adds one of
// the dots that its line lacks, and the start must have had the others. With so few dots
// only one more line can begin apart from the first, and the grid lets it lie out of reach.
func playFromAnyStart(holds int) (best [mostBruteDots + 1]int) {
	const reach = 9
	var covers [2*reach + 9][2*reach + 9]int
	var held [2*reach + 9][2*reach + 9][model.Directions]int
	var lines []model.Line
	for _, p := range block(2*reach+1, 2*reach+1) {
		for d := range model.Directions {
			lines = append(lines, model.Line{From: p.Add(model.Point{X: 4, Y: 4}), Dir: d})
		}
	}
	// mark draws or erases a line. It returns the dots that it lacked, and the overlaps that it met.
	mark := func(line model.Line, change int) (lacks, overlaps int) {
		for k := range 5 {
			p := line.From.Step(line.Dir, k)
			lacks += 1 - min(covers[p.Y][p.X], 1)
			if covers[p.Y][p.X] += change; k < holds {
				overlaps += held[p.Y][p.X][line.Dir]
				held[p.Y][p.X][line.Dir] += change
			}
		}
		return lacks, overlaps
	}
	var play func(choices []model.Line, score, start int)
	play = func(choices []model.Line, score, start int) {
		for n := start; n <= mostBruteDots; n++ {
			best[n] = max(best[n], score)
		}
		for _, line := range choices {
			if lacks, overlaps := mark(line, 0); lacks > 0 && overlaps == 0 && start+lacks-1 <= mostBruteDots {
				mark(line, +1)
				play(lines, score+1, start+lacks-1)
				mark(line, -1)
			}
		}
	}
	middle := model.Point{X: reach + 4, Y: reach + 4}
	play([]model.Line{{From: middle, Dir: model.Horizontal}, {From: middle, Dir: model.Falling}}, 0, 0)
	return best
}

func TestTheProofForAnyStartMeetsBruteForce(t *testing.T) {
	most := mostBruteDots
	if testing.Short() {
		most = 5
	}
	for v, best := range bestFromAnyStart {
		for dots, optimum := range best() {
			if dots > most {
				break
			}
			t.Run(fmt.Sprintf("%v/%d dots", v, dots), func(t *testing.T) {
				claim := model.AnyStartClaim(v, dots)
				if optimum == 0 {
					expectProof(t, claim, 0)
				} else {
					expectGameForOneLess(t, claim, optimum)
				}
			})
		}
	}
}
