package assess

import (
	"context"
	"strings"
	"testing"
	"time"

	"kreski/engine/assess/internal/survey"
	"kreski/engine/ledger"
	"kreski/model"
)

// barredAt13 notes the work on each budget, and leaves every one open. Only 13 is barred.
type barredAt13 struct {
	assessor
	turns    map[int]int
	searched map[int]bool
}

func (b barredAt13) Bound(_ context.Context, t survey.Task) (bool, error) {
	budget := t.Account.Claim().Budget
	b.turns[budget]++
	return budget == 13, nil
}

func (b barredAt13) Search(_ context.Context, t survey.Task, _ time.Duration) error {
	b.searched[t.Account.Claim().Budget] = true
	return nil
}

func TestABarredBudgetGetsOnlyTheTimeThatIsLeftOver(t *testing.T) {
	work := barredAt13{turns: map[int]int{}, searched: map[int]bool{}}
	_, err := survey.Run(t.Context(), work, nil, SurveyOptions{Threads: 1, Budgets: []model.Claim{bonusBudget(13), bonusBudget(14)}})
	if err != nil || work.turns[13] != 1 || work.turns[14] < 2 || !work.searched[13] || work.searched[14] {
		t.Errorf("got the turns %v and the searches %v, %v", work.turns, work.searched, err)
	}
}

func bonusBudget(dots int) model.Claim {
	return model.Claim{Variant: model.Touching5, Rules: model.Bonus, Budget: dots, AnyStart: true}
}

// With 13 dots there are drawings of 13 to 16 lines. With 14 there is none of 20, though one has 33.
func TestWhichBonusBudgetsAreBarred(t *testing.T) {
	skipManyPasses(t)
	for dots, want := range map[int]struct {
		upper  int
		barred bool
	}{13: {16, true}, 14: {19, false}} {
		var book ledger.Ledger
		account, _ := book.Open(bonusBudget(dots))
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		barred, err := assessor{}.Bound(ctx, survey.Task{Account: account, Abandon: t.Context(), Threads: 2, Warn: func(string) {}, Progress: func(string) {}})
		if proof := account.Interval().Proof; err != nil || ctx.Err() != nil || barred != want.barred || proof == nil || proof.Bound() != want.upper {
			t.Errorf("%d dots: got %+v, barred %v, %v, %v", dots, account.Interval(), barred, err, ctx.Err())
		}
		cancel()
		_ = book.Close()
	}
}

func TestAMissedBonusTargetSaysWhichOthersAreBarred(t *testing.T) {
	skipManyPasses(t)
	for target, want := range map[int]string{12: "every proof from 12 to 15", 15: "a proof of 15, and perhaps no lower"} {
		result, err := Bound(t.Context(), bonusBudget(13), Options{Target: &target})
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(result.Stop, want) {
			t.Errorf("target %d: got %q, want %q", target, result.Stop, want)
		}
		_ = result.Close()
	}
}
