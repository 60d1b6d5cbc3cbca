package family

import (
	"maps"
	"testing"

	"kreski/certificates"
	"kreski/model"
)

// parents takes turns that fail, and counts them by the parent's lines.
func parents(e *Eras, turns int) map[int]int {
	counts := map[int]int{}
	for range turns {
		turn := e.Next()
		e.Add(turn, nil)
		counts[len(turn.Parent)]++
	}
	return counts
}

func TestAnEraEndsWhenItsBestHasStood(t *testing.T) {
	grid := newGrid(t, model.Touching5)
	for _, test := range []struct{ gained, lasts int }{{1, 42}, {30, 71}, {41, 83}} {
		e := New(grid, testRules)
		first := e.present
		parents(e, test.gained-1)
		e.Add(e.Fresh(), scattered(grid, 20, 0, certificates.Placement{}))
		if parents(e, test.lasts-test.gained); e.present != first || e.Renewed() {
			t.Errorf("%+v: the era ended early", test)
		}
		if got, want := parents(e, 32), (map[int]int{0: 28, 20: 4}); !maps.Equal(got, want) || !e.Renewed() {
			t.Errorf("%+v: the next era's parents are %v, want %v", test, got, want)
		}
	}
}

func TestWhatANewEraTakes(t *testing.T) {
	grid := newGrid(t, model.Touching5)
	for name, test := range map[string]struct {
		lines, moved int
		late         bool
		want         map[int]int
	}{
		"the old best again":       {20, 1, false, map[int]int{0: 21, 20: 3}},
		"a longer game of its kin": {21, 1, false, map[int]int{21: 21, 20: 3}},
		"another family":           {18, 10, false, map[int]int{18: 21, 20: 3}},
		"a late loss":              {18, 10, true, map[int]int{0: 21, 20: 3}},
		"a late gain":              {21, 1, true, map[int]int{0: 21, 21: 3}},
	} {
		e := New(grid, testRules)
		e.Add(e.Fresh(), scattered(grid, 20, 0, certificates.Placement{}))
		parents(e, testRules.Patience)
		last := e.Next()
		parents(e, founders-1)
		turn := e.Fresh()
		if test.late {
			turn = last
		}
		e.Add(turn, scattered(grid, test.lines, test.moved, certificates.Placement{}))
		if got := parents(e, 24); !maps.Equal(got, test.want) {
			t.Errorf("%s: the parents are %v, want %v", name, got, test.want)
		}
	}
}
