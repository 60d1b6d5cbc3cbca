package assess

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"

	"kreski/engine/check"
	"kreski/model"
)

func TestSymmetriesAreNamed(t *testing.T) {
	for rows, want := range map[string]string{
		"###/#..": "none", "###/.#.": "mirror", "#./##/#.": "mirror", "##/#.": "diagonal", "##/.#": "diagonal", "##./.##": "half-turn",
		".#../.###/###./..#.": "quarter-turn", "###": "two mirrors", "#./.#": "two diagonals", ring: "full",
	} {
		if got := symmetryOf(layoutOf(rows).Dots); got != want {
			t.Errorf("%s: got %s, want %s", rows, got, want)
		}
	}
}

func TestASurveyRanksAndAssessesTwinsOnce(t *testing.T) {
	layouts := []model.Layout{layoutOf("#####"), layoutOf(ring), layoutOf("#/#/#/#/#"), layoutOf("#####")}
	layouts[3].Variant = model.Disjoint5
	var games []int
	rows, err := Survey(t.Context(), layouts, SurveyOptions{OnGame: func(i int, game model.Game) error {
		games = append(games, i)
		return checkInside(game, layouts[i].Claim())
	}})
	if err != nil || !slices.Equal(games, []int{0, 1, 3}) {
		t.Fatalf("got games of %v, %v", games, err)
	}
	for i, want := range [][4]int{{1, 1, 8, 7}, {0, 0, 2, 1}, {2, 0, 2, 1}, {3, 3, 2, 1}} {
		if r := rows[i]; [4]int{r.Index, r.SameAs, r.FirstMoves, r.Lower} != want || !r.Solved() {
			t.Errorf("row %d is %+v, want %v", i, r, want)
		}
	}
}

func TestLayoutsOfOneSizeShareAProof(t *testing.T) {
	s := survey{layouts: []model.Layout{layoutOf("####/####"), layoutOf("########"), layoutOf("########")}}
	s.layouts[2].Variant = model.Touching4
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	proofs := 0
	s.opts = SurveyOptions{
		OnProof: func(check.Proof, func(io.Writer) error) error { proofs++; return nil },
		Progress: func(text string) {
			if strings.Contains(text, "not yet checked") {
				cancel()
			}
		},
	}
	open, _ := s.describe()
	if err := s.prove(ctx, s.budgets(open)); err != nil {
		t.Fatal(err)
	}
	if proofs != 1 || s.rows[0].Proof == nil || s.rows[0].Proof != s.rows[1].Proof || s.rows[2].Proof != nil {
		t.Errorf("%d proofs for %+v", proofs, s.rows)
	}
}

func TestImproveKeepsTheRulesAndTheNumberOfDots(t *testing.T) {
	for _, rules := range []model.Rules{model.Standard, model.Bonus} {
		layout := layoutOf("############")
		layout.Rules = rules
		last := 0
		game, err := Improve(t.Context(), layout.Claim().EmptyGame(), ImproveOptions{Threads: 2, Target: 4, OnBest: func(g model.Game) {
			if g.Score() <= last {
				t.Errorf("%d followed %d", g.Score(), last)
			}
			last = g.Score()
		}})
		if err != nil || check.Game(game) != nil || game.Rules != rules || len(game.Start) != 12 || game.Score() < 4 || last != game.Score() {
			t.Errorf("%v: got %+v, %v", rules, game, err)
		}
	}
}
