package assess

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kreski/certificates"
	"kreski/engine/check"
	"kreski/internal/testenv"
	"kreski/lp"
	"kreski/model"
	"kreski/model/layoutfile"
)

const ring = "####/#..#/#..#/####" // 123 positions, and 7 lines at best

func layoutOf(rows string) model.Layout {
	file, err := layoutfile.Read(strings.NewReader("grid: '"+rows+"'"), rows, layoutfile.Options{})
	if err != nil {
		panic(err)
	}
	return file.Layouts[0]
}

func within(claim model.Claim, width, height int) model.Claim {
	region, _ := model.Octagon(width, height, [4]int{})
	claim.Region = region.CentredOn(claim.Start)
	return claim
}

// mustBound also checks both ends afresh.
func mustBound(ctx context.Context, t *testing.T, claim model.Claim, opts Options) *Result {
	t.Helper()
	r, err := Bound(ctx, claim, opts)
	if errors.Is(err, lp.ErrNoClp) {
		testenv.Need(t, err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	if r.Game != nil {
		if err := checkInside(*r.Game, claim); err != nil {
			t.Fatal(err)
		}
	}
	if r.Proof != nil {
		proof, err := check.Certificate(t.Context(), bytes.NewReader(contentOf(t, r)), check.Options{})
		if err != nil || proof.Bound != r.Proof.Bound || proof.Covers(claim) != nil {
			t.Fatalf("the result says %v, and its certificate %+v, %v", r, proof, err)
		}
	}
	return r
}

func contentOf(t *testing.T, r *Result) []byte {
	t.Helper()
	var content bytes.Buffer
	if err := r.WriteCertificate(&content); err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func writeFile(t *testing.T, path string, content []byte) string {
	t.Helper()
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestASmallStartIsSolvedAndLeavesNoFiles(t *testing.T) {
	dir := t.TempDir()
	r := mustBound(t.Context(), t, layoutOf(ring).Claim(), Options{TempDir: dir, CacheDir: dir})
	if r.String() != "7 <= best <= 7 (solved)" || r.Proof.Method != certificates.Exhaustion || r.Stop != "" {
		t.Errorf("got %v by %s, %q", r, r.Proof.Method, r.Stop)
	}
	err := r.Close()
	if left, _ := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}

func TestBothMethodsSolveARegionAlike(t *testing.T) {
	claim := within(layoutOf(ring).Claim(), 6, 6)
	exhausted := mustBound(t.Context(), t, claim, Options{})
	branched := mustBound(t.Context(), t, claim, Options{Method: certificates.RegionLP})
	if exhausted.String() != branched.String() || !strings.HasSuffix(branched.String(), "(solved for this region only)") ||
		exhausted.Proof.Method != certificates.Exhaustion || branched.Proof.Method != certificates.RegionLP {
		t.Errorf("got %v by %s, and %v by %s", exhausted, exhausted.Proof.Method, branched, branched.Proof.Method)
	}
}

func TestATargetBelowAGameIsRefusedWithoutAProof(t *testing.T) {
	game := *mustBound(t.Context(), t, layoutOf(ring).Claim(), Options{}).Game
	r := mustBound(t.Context(), t, model.BudgetClaim(model.Touching5, 12), Options{Target: new(6), Games: []model.Game{game}})
	if r.Proof != nil || r.Lower() != 7 || r.GameSource != Given || !strings.Contains(r.Stop, "no proof of 6 exists") {
		t.Errorf("got %v from %s, %q", r, r.GameSource, r.Stop)
	}
}

func TestAnInterruptedRunStillHasBothEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var shownEarly bool
	r := mustBound(ctx, t, model.BudgetClaim(model.Touching5, 12), Options{Threads: 2, Progress: func(p Progress) {
		shownEarly = shownEarly || p.Upper != nil && ctx.Err() == nil
		if strings.Contains(p.Text, "strip prover") {
			cancel()
		}
	}})
	if r.Proof == nil || r.Game == nil || r.Stop != "" || shownEarly {
		t.Errorf("got %v, %q; a bound was shown as checked before the prover ran: %v", r, r.Stop, shownEarly)
	}
}

func TestAClaimWithNoMethodSaysWhy(t *testing.T) {
	for want, claim := range map[string]model.Claim{
		"lines of four":          model.BudgetClaim(model.Touching4, 6),
		"at most 100 dots":       model.BudgetClaim(model.Touching5, 101),
		"far too many positions": model.Cross(model.Touching5).Claim(),
	} {
		opts := Options{Target: new(90_000), Threads: 1}
		if claim.Rules == model.Standard {
			opts.Method = certificates.Exhaustion
		}
		if r := mustBound(t.Context(), t, claim, opts); r.Proof != nil || !strings.Contains(r.Stop, want) {
			t.Errorf("got %v, %q, want %q", r, r.Stop, want)
		}
	}
}

func TestAFalseProofIsNeverHeld(t *testing.T) {
	claim := layoutOf(ring).Claim()
	honest := contentOf(t, mustBound(t.Context(), t, claim, Options{}))
	forged := bytes.Replace(honest, []byte(`"bound":7`), []byte(`"bound":6`), 1)
	full := errors.New("the disk is full")
	for want, write := range map[string]func(io.Writer) error{
		"the checker refused": func(w io.Writer) error { _, err := w.Write(forged); return err },
		"the disk is full":    func(w io.Writer) error { _, _ = w.Write(honest); return full },
	} {
		r := newRun(t.Context(), claim, Options{})
		if err := r.checkFound(t.Context(), 6, write); err == nil || !strings.Contains(err.Error(), want) || r.result.Proof != nil {
			t.Errorf("got %v and %v, want %q", err, r.result.Proof, want)
		}
	}
	path := writeFile(t, filepath.Join(t.TempDir(), "forged.cert"), forged)
	_, err := Bound(t.Context(), claim, Options{Certificates: []string{path}})
	if _, rejected := errors.AsType[*check.Rejection](err); !rejected || !strings.Contains(err.Error(), path) {
		t.Errorf("a forged file gave %v", err)
	}
}

func TestGivenGamesAreTurnedOntoTheStart(t *testing.T) {
	claim := layoutOf("####/####/####/##..").Claim()
	game := *mustBound(t.Context(), t, claim, Options{}).Game
	for s := range model.Symmetries {
		moved := transform(game, s, model.Point{X: 40, Y: -7})
		for _, into := range []model.Claim{claim, within(claim, 30, 30), within(model.BudgetClaim(model.Touching5, 15), 14, 14)} {
			if got, err := fit(moved, into); err != nil || got.Score() != game.Score() || checkInside(got, into) != nil {
				t.Errorf("symmetry %d into %+v: %v", s, into, err)
			}
		}
	}
	illegal := game
	illegal.Moves = append(illegal.Moves[:1:1], game.Moves[0])
	for want, c := range map[string]struct {
		game  model.Game
		claim model.Claim
	}{
		"another start":     {game, layoutOf(ring).Claim()},
		"inside the region": {game, within(claim, 4, 4)},
		"needs a budget":    {game, model.BudgetClaim(model.Touching5, 5)},
		"not 4T":            {game, model.BudgetClaim(model.Touching4, 14)},
		"move 2":            {illegal, claim},
	} {
		if _, err := fit(c.game, c.claim); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheCache(t *testing.T) {
	dir, claim := t.TempDir(), model.BudgetClaim(model.Touching5, 8)
	path := cachePath(dir, claim)
	var warnings []string
	expect := func(target int, source Source, warned bool) *Result {
		t.Helper()
		warnings = nil
		r := mustBound(t.Context(), t, claim, Options{Target: &target, CacheDir: dir, Warn: func(w string) { warnings = append(warnings, w) }})
		kept, _ := os.ReadFile(path)
		if r.Stop != "" || r.Proof.Bound > target || r.ProofSource != source || (len(warnings) > 0) != warned || !bytes.Equal(kept, contentOf(t, r)) {
			t.Fatalf("target %d: got %v from %q, %q, warnings %q", target, r, r.ProofSource, r.Stop, warnings)
		}
		if err := r.Close(); err != nil {
			t.Fatal(err)
		}
		return r
	}
	first := expect(30, Found, false).Proof.Bound
	expect(40, Cached, false)
	expect(first-1, Found, false)

	good, _ := os.ReadFile(path)
	_, rest, _ := bytes.Cut(good, []byte(`"bound":`))
	forged := append(bytes.Clone(good[:len(good)-len(rest)]), append([]byte("1"), bytes.TrimLeft(rest, "0123456789")...)...)
	other := contentOf(t, mustBound(t.Context(), t, layoutOf(ring).Claim(), Options{}))
	for _, damaged := range [][]byte{forged, good[:len(good)-9], other, nil} {
		writeFile(t, path, damaged)
		expect(30, Found, true)
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("the cache holds %v", files)
	}
}
