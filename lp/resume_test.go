package lp_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kreski/engine/check"
	"kreski/lp"
	"kreski/model"
)

var eightDots = model.BudgetClaim(model.Touching5, 8)

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// proveIn proves a target in a work folder, and returns the checked certificate and the work done.
func proveIn(t *testing.T, dir string, claim model.Claim, target int) (certificate []byte, iterations int64) {
	t.Helper()
	proof, err := lp.ProveStrips(t.Context(), claim, lp.StripOptions{Target: &target, Threads: 1, WorkDir: dir})
	noError(t, err)
	var data bytes.Buffer
	noError(t, errors.Join(proof.WriteCertificate(&data), proof.Close()))
	verified, err := check.Certificate(t.Context(), bytes.NewReader(data.Bytes()), check.Options{})
	if err != nil || verified.Bound > target {
		t.Fatalf("asked for %d, and got %d, %v", target, verified.Bound, err)
	}
	return data.Bytes(), proof.Iterations()
}

func expectRefusal(t *testing.T, claim model.Claim, opts lp.StripOptions, want string) {
	t.Helper()
	opts.Target = new(13)
	if _, err := lp.ProveStrips(t.Context(), claim, opts); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

// oldWork copies a folder of version 1, for budget 8. It holds a proof of 18, and a
// pass for 16 that a full disk has torn.
func oldWork(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	noError(t, os.CopyFS(dir, os.DirFS("testdata/work-v1")))
	return dir
}

func rewrite(t *testing.T, dir, name string, change func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	noError(t, err)
	noError(t, os.WriteFile(filepath.Join(dir, name), change(data), 0o600))
}

func TestAWorkFolderOfVersion1Continues(t *testing.T) {
	_, resumed := proveIn(t, oldWork(t), eightDots, 13)
	dir := oldWork(t)
	noError(t, os.Remove(filepath.Join(dir, "pass.leaves")))
	_, withoutPass := proveIn(t, dir, eightDots, 13)
	_, afresh := proveIn(t, "", eightDots, 13)
	if resumed >= withoutPass || withoutPass >= afresh {
		t.Errorf("%d iterations from the folder, %d without its pass and %d from nothing", resumed, withoutPass, afresh)
	}
}

func TestATornOrDamagedPassLosesOnlyItsTail(t *testing.T) {
	for name, change := range map[string]func([]byte) []byte{
		"torn in a head":   func(d []byte) []byte { return d[:10] },
		"torn in a frame":  func(d []byte) []byte { return d[:len(d)/3] },
		"zeros at the end": func(d []byte) []byte { return append(d, make([]byte, 4096)...) },
		"a flipped bit":    func(d []byte) []byte { d[len(d)/2] ^= 4; return d },
		"a huge size":      func(d []byte) []byte { d[3] = 0xff; return d },
	} {
		t.Run(name, func(t *testing.T) {
			dir := oldWork(t)
			rewrite(t, dir, "pass.leaves", change)
			proveIn(t, dir, eightDots, 13)
		})
	}
}

func TestADamagedWholeProofIsNamedAndCanBeDeleted(t *testing.T) {
	dir := oldWork(t)
	rewrite(t, dir, "whole.leaves", func(d []byte) []byte { d[len(d)/2] ^= 4; return d })
	expectRefusal(t, eightDots, lp.StripOptions{WorkDir: dir}, "whole.leaves, at byte")
	noError(t, os.Remove(filepath.Join(dir, "whole.leaves")))
	proveIn(t, dir, eightDots, 13)
}

func TestFoldersThatAreRefused(t *testing.T) {
	dir := oldWork(t)
	opts := lp.StripOptions{WorkDir: dir}
	expectRefusal(t, model.BudgetClaim(model.Touching5, 9), opts, "another claim")
	expectRefusal(t, model.BudgetClaim(model.Disjoint5, 8), opts, "another claim")

	holder, err := lp.ProveStrips(t.Context(), eightDots, lp.StripOptions{Target: new(100), WorkDir: dir})
	noError(t, err)
	expectRefusal(t, eightDots, opts, "in use")
	noError(t, holder.Close())

	rewrite(t, dir, "kreski-work.json", func(d []byte) []byte { return bytes.Replace(d, []byte(`"version":1`), []byte(`"version":2`), 1) })
	expectRefusal(t, eightDots, opts, "has version 2")
	rewrite(t, dir, "kreski-work.json", func(d []byte) []byte { return d[:20] })
	expectRefusal(t, eightDots, opts, "kreski-work.json is damaged")
	noError(t, os.Remove(filepath.Join(dir, "kreski-work.json")))
	expectRefusal(t, eightDots, opts, "to say what it is")
}

func TestALowerTargetContinuesFromTheTree(t *testing.T) {
	claim, dir := model.BudgetClaim(model.Touching5, 12), t.TempDir()
	proveIn(t, dir, claim, 28)
	_, again := proveIn(t, dir, claim, 28)
	_, lower := proveIn(t, dir, claim, 25)
	_, afresh := proveIn(t, "", claim, 25)
	if again != 0 || lower >= afresh {
		t.Errorf("%d iterations for the same target, %d for a lower one and %d from nothing", again, lower, afresh)
	}
}

func TestAFailedAdoptionLosesNothing(t *testing.T) {
	dir, from := oldWork(t), filepath.Join(t.TempDir(), "better.cert")
	better, _ := proveIn(t, "", eightDots, 12)
	noError(t, os.WriteFile(from, better[:len(better)-20], 0o600))
	expectRefusal(t, eightDots, lp.StripOptions{WorkDir: dir, From: from}, "cut short")

	noError(t, os.WriteFile(from, better, 0o600))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	proof, err := lp.ProveStrips(ended, eightDots, lp.StripOptions{Target: new(12), WorkDir: dir, From: from})
	noError(t, err)
	noError(t, proof.Close())
	for _, name := range []string{"whole.leaves", "pass.leaves"} {
		rewrite(t, dir, name, func(d []byte) []byte {
			if old, err := os.ReadFile("testdata/work-v1/" + name); err != nil || !bytes.HasPrefix(old, d) || len(d) < len(old)*9/10 {
				t.Errorf("%s has lost more than its torn tail", name)
			}
			return d
		})
	}

	proof, err = lp.ProveStrips(t.Context(), eightDots, lp.StripOptions{Target: new(12), WorkDir: dir, From: from})
	noError(t, err)
	noError(t, proof.Close())
	if _, iterations := proveIn(t, dir, eightDots, 12); iterations+proof.Iterations() != 0 {
		t.Error("the adopted proof was made again")
	}
}
