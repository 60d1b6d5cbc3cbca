package assess

import (
	"cmp"
	"context"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"kreski/certificates"
	"kreski/engine/assess/internal/survey"
	"kreski/engine/check"
	"kreski/engine/keep"
	"kreski/model"
)

func TestASurveyRanksAndAssessesTwinsOnce(t *testing.T) {
	layouts := []model.Layout{layoutOf("#####"), layoutOf(ring), layoutOf("#/#/#/#/#"), layoutOf("#####")}
	layouts[3].Variant = model.Disjoint5
	var games []int
	rows, err := Survey(t.Context(), layouts, SurveyOptions{OnGame: func(i int, game model.Game) error {
		games = append(games, i)
		return checkInside(game, layouts[i].Claim())
	}})
	if slices.Sort(games); err != nil || !slices.Equal(games, []int{0, 1, 3}) {
		t.Fatalf("got games of %v, %v", games, err)
	}
	for i, want := range [][5]int{{1, 1, 8, 7, 1}, {0, 0, 2, 1, 2}, {2, 0, 2, 1, 2}, {3, 3, 2, 1, 1}} {
		if r := rows[i]; [5]int{r.Index, r.SameAs, r.FirstMoves, r.Lower, r.Rank} != want || !r.Solved() {
			t.Errorf("row %d is %+v, want %v", i, r, want)
		}
	}
}

func TestWhichProofsAStartIsOffered(t *testing.T) {
	for _, c := range []struct {
		layout model.Layout
		own    bool
		shared *model.Claim
	}{
		{layoutOf("####/####"), true, new(model.AnyStartClaim(model.Touching5, 8))},
		{model.Cross(model.Disjoint5), true, new(model.BudgetClaim(model.Disjoint5, 36))},
		{model.Cross(model.Touching5), false, new(model.BudgetClaim(model.Touching5, 36))},
		{model.Cross(model.Disjoint4), false, nil},
	} {
		if own, shared := (assessor{}).Provers(t.Context(), c.layout.Claim()); (own > 0) != c.own || !reflect.DeepEqual(shared, c.shared) {
			t.Errorf("%v, %d dots: got %v, %+v", c.layout.Variant, len(c.layout.Dots), own, shared)
		}
	}
}

// manyRows is the number past which a survey spares the cache.
const manyRows = 200

func TestALongSurveyHandsOverAsItGoes(t *testing.T) {
	var layouts []model.Layout
	for i := range 2 * manyRows {
		layout := layoutOf("####")
		layout.Variant, layout.Dots = model.Variant(i%2), append(layout.Dots, model.Point{X: 9 + i/32, Y: i / 2 % 16})
		layouts = append(layouts, layout)
	}
	games, lastProof, cache := map[int]int{}, 0, t.TempDir()
	rows, err := Survey(t.Context(), layouts, SurveyOptions{
		Threads: 3, CacheDir: cache,
		OnGame:        func(i int, game model.Game) error { games[i] += game.Score(); return nil },
		OnCertificate: func(int, *keep.Certificate) error { lastProof = len(games); return nil },
	})
	if cached, _ := os.ReadDir(cache); err != nil || len(rows) != len(layouts) || lastProof < manyRows || len(cached) > 0 {
		t.Fatalf("got %d rows, %d games before the last proof, %d cached files, %v", len(rows), lastProof, len(cached), err)
	}
	for _, row := range rows {
		if !row.Solved() || games[row.Index] != 1 {
			t.Errorf("got %+v, and games of %d lines", row, games[row.Index])
		}
	}
}

func TestASurveyThatIsStoppedBeginsNoMoreWork(t *testing.T) {
	layouts := slices.Repeat([]model.Layout{model.Cross(model.Touching5)}, 2*manyRows)
	for i := range layouts {
		layouts[i].Dots = append(slices.Clone(layouts[i].Dots), model.Point{X: 30 + i})
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	games, reports := 0, 0
	rows, err := Survey(ctx, layouts, SurveyOptions{
		Budgets:  []model.Claim{model.BudgetClaim(model.Disjoint4, 9)},
		Progress: func(string) { reports++ },
		OnGame:   func(int, model.Game) error { games++; return nil },
	})
	last := slices.IndexFunc(rows, func(r Row) bool { return r.Index == len(layouts) })
	// How many rows get a game depends on the clock, but a hundred of those games are saved whatever it says.
	played := len(slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return r.Lower == 0 }))
	if err != nil || reports > 0 || games < min(100, played) || len(rows) != len(layouts)+1 || !rows[last].NotReached {
		t.Errorf("got %d rows, %d games, %d reports, %v", len(rows), games, reports, err)
	}
}

func TestASurveyRefusesABudgetWithAStart(t *testing.T) {
	if _, err := Survey(t.Context(), nil, SurveyOptions{Budgets: []model.Claim{layoutOf(ring).Claim()}}); err == nil {
		t.Error("it was accepted")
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

// provers has no method that ends in the truth, as though these small starts were large.
type provers struct {
	assessor
	targets *[]int
}

func (provers) Exhaust(context.Context, survey.Task, time.Duration) (time.Duration, error) {
	return 0, nil
}

func (p provers) Prove(ctx context.Context, t survey.Task) error {
	*p.targets = append(*p.targets, *cmp.Or(t.Target, new(-1)))
	return p.assessor.Prove(ctx, t)
}

func TestTheBestIsFoundWithoutSolvingTheRest(t *testing.T) {
	skipManyPasses(t)
	var targets []int
	layouts := []model.Layout{layoutOf("####"), layoutOf(ring), layoutOf("#######")}
	rows, err := survey.Run(t.Context(), provers{targets: &targets}, layouts, SurveyOptions{Best: true, Threads: 1})
	if err != nil || !slices.Equal(targets, []int{6, 6}) || rows[0].Index != 1 || rows[0].Standing != Best || rows[0].Proof != nil {
		t.Fatalf("got %+v by the targets %v, %v", rows, targets, err)
	}
	for _, row := range rows[1:] {
		if row.Standing != Behind || row.Proof.Method() != certificates.Start {
			t.Errorf("got %+v", row)
		}
	}
}

func TestLayoutsThatTieAreAllBestByOneProof(t *testing.T) {
	skipManyPasses(t)
	var targets []int
	layouts := []model.Layout{layoutOf("####"), layoutOf("##.##"), layoutOf("###.#")}
	rows, err := survey.Run(t.Context(), provers{targets: &targets}, layouts, SurveyOptions{Best: true, Threads: 1})
	if err != nil || !slices.Equal(targets, []int{1}) || slices.ContainsFunc(rows, func(r Row) bool { return r.Standing != Best || r.Rank != 1 }) {
		t.Errorf("got %+v by the targets %v, %v", rows, targets, err)
	}
}
