package assess

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"kreski/certificates"
	"kreski/engine/check"
	"kreski/engine/ledger"
	"kreski/lp"
	"kreski/model"
)

func TestTheFirstChoiceOfMethod(t *testing.T) {
	cross, disjoint := model.Cross(model.Touching5).Claim(), model.Cross(model.Disjoint5).Claim()
	block := layoutOf("#####/#####/#####/#####").Claim()
	square, bonus := layoutOf("#####/#####/#####/#####/#####").Claim(), cross
	bonus.Rules = model.Bonus
	for _, c := range []struct {
		claim  model.Claim
		target *int
		want   certificates.Method
		proved model.Claim
	}{
		{cross, nil, certificates.Strips, model.BudgetClaim(model.Touching5, 36)},
		{cross, new(317), certificates.Strips, model.BudgetClaim(model.Touching5, 36)},
		{cross, new(316), certificates.Strips, model.AnyStartClaim(model.Touching5, 36)},
		{disjoint, nil, certificates.Start, disjoint},
		{disjoint, new(82), certificates.Start, disjoint},
		{disjoint, new(120), certificates.Strips, model.BudgetClaim(model.Disjoint5, 36)},
		{block, nil, certificates.Start, block},
		{block, new(62), certificates.Start, block},
		{bonus, new(315), certificates.Strips, model.Claim{Variant: model.Touching5, Rules: model.Bonus, Budget: 36, AnyStart: true}},
		{square, nil, certificates.Start, square},
		{square, new(109), certificates.Start, square},
		{square, new(150), certificates.Strips, model.AnyStartClaim(model.Touching5, 25)},
		{square, new(200), certificates.Strips, model.BudgetClaim(model.Touching5, 25)},
		{within(cross, 20, 20), nil, certificates.RegionLP, within(cross, 20, 20)},
		{layoutOf(ring).Claim(), nil, certificates.Exhaustion, layoutOf(ring).Claim()},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
		jobs, _, err := plan(ctx, question{claim: c.claim, target: c.target, threads: 1}, "", nil)
		if cancel(); err != nil || jobs[0].name != c.want || !jobs[0].proved.Same(c.proved) {
			t.Errorf("%v, %d dots, target %v: got %s of %+v, %v", c.claim.Variant, c.claim.Budget, c.target, jobs[0].name, jobs[0].proved, err)
		}
	}
}

func TestWithAWorkFolderALongExhaustionYieldsToAProofThatCanGoOn(t *testing.T) {
	for durable, want := range map[bool]string{false: "", true: "could not go on from the work folder"} {
		if o := expectVisits(t.Context(), question{threads: 1, durable: durable}, 3e8, standardPace); !strings.Contains(o.whyNot, want) || (o.whyNot == "") == durable {
			t.Errorf("with a work folder, %v: %q", durable, o.whyNot)
		}
	}
}

func TestEveryMethodIsOneThatTheCheckerKnows(t *testing.T) {
	for _, name := range Methods() {
		readable := slices.ContainsFunc([]string{"1", "2"}, func(version string) bool {
			file := fmt.Sprintf("kreski certificate %s\n{\"method\":%q}\n", version, name)
			_, err := check.Certificate(t.Context(), strings.NewReader(file), check.Options{})
			return !errors.Is(err, certificates.ErrUnknownFormat)
		})
		if !readable {
			t.Errorf("the checker has no row for %s", name)
		}
	}
}

func TestARaceGoesToTheBetterPromise(t *testing.T) {
	ringGame := mustBound(t.Context(), t, layoutOf(ring).Claim(), Options{}).Game
	for _, c := range []struct {
		steep, flat outcome
		want        certificates.Method
	}{
		{outcome{bound: 100}, outcome{bound: 74}, "steep"},
		{outcome{bound: 187}, outcome{bound: 126}, "flat"},
		{outcome{bound: 187}, outcome{bound: 7, met: ringGame, final: true}, "steep"},
	} {
		r := testRun(t, model.BudgetClaim(model.Touching5, 20), Options{})
		reaching := func(name certificates.Method, end outcome, o outlook) job {
			prove := func(context.Context, job, client) (outcome, error) { return end, nil }
			return job{outlook: o, method: method{name: name, anytime: true, prove: prove}}
		}
		// Without a deadline, thirty times the length of a trial is left.
		pair := []job{reaching("steep", c.steep, outlook{gain: 0.15, unsure: true}), reaching("flat", c.flat, outlook{gain: 0.05})}
		if err := r.race(t.Context(), pair); err != nil || pair[0].name != c.want || (len(r.reached) == 1) != (c.flat.met != nil) {
			t.Errorf("%+v: %s goes first, %v", c, pair[0].name, err)
		}
	}
}

func TestAGameThatAProofMeetsBecomesTheLowerEnd(t *testing.T) {
	skipManyPasses(t)
	for claim, name := range map[*model.Claim]certificates.Method{
		new(layoutOf(ring).Claim()):                certificates.Start,
		new(model.BudgetClaim(model.Touching5, 9)): certificates.Strips,
	} {
		r := testRun(t, *claim, Options{Method: name, Target: new(1)})
		var jobs []job
		err := r.planning(&jobs)(t.Context())
		if err == nil {
			err = r.attempt(t.Context(), jobs[0]) // and no search
		}
		if err != nil || !r.ends().Solved() || r.lower() < 2 {
			t.Errorf("%s: got %v, %v", name, r.ends(), err)
		}
	}
}

func TestALongProofSaysWhatItNeedsAndWarnsOnceOfASmallDisk(t *testing.T) {
	var warnings []string
	r := testRun(t, model.BudgetClaim(model.Touching5, 36), Options{Warn: func(w string) { warnings = append(warnings, w) }})
	p := diskWatch(job{question: question{target: new(317)}}, r.warnf)(lp.StripProgress{Leaves: 9, Left: 10 * time.Minute, Bytes: 10e6, FinalBytes: 20e6})
	if p.size() != "9 leaves, about 10 minutes to go, 20 MB more disk" || warnings != nil {
		t.Errorf("got %q, %q", p.size(), warnings)
	}
	watch := diskWatch(job{question: question{target: new(317)}}, r.warnf)
	for range 2 {
		watch(lp.StripProgress{FinalBytes: 1e18})
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], "may need 1.0 EB more") {
		t.Errorf("got %q", warnings)
	}
}

func TestTheSearchGoesOnBesideATargetsProofUntilItMeetsTheTarget(t *testing.T) {
	r := testRun(t, model.BudgetClaim(model.Touching5, 7), Options{Target: new(2), Threads: 4})
	err := r.whileSearching(t.Context(), func(context.Context) error {
		for r.lower() < 2 {
			time.Sleep(time.Millisecond)
		}
		return nil
	})
	// With that game in hand it returns at once, and not when the context ends.
	if err = errors.Join(err, r.searchForTarget(t.Context())); err != nil {
		t.Error(err)
	}
}

// Left alone, this proof would take hours.
func TestAGameAboveTheTargetStopsItsProof(t *testing.T) {
	r := testRun(t, model.BudgetClaim(model.Touching5, 36), Options{Target: new(1), Threads: 1})
	var jobs []job
	err := r.planning(&jobs)(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	game, err := ledger.Fit(*mustBound(t.Context(), t, layoutOf(ring).Claim(), Options{}).Game, r.claim)
	if err = errors.Join(err, r.offerGame(game), r.attempt(t.Context(), jobs[0])); err != nil || r.lower() != 7 {
		t.Errorf("got %v, %v", r.ends(), err)
	}
}
