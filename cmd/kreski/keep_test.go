package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kreski/engine/keep"
	"kreski/model"
)

func TestDefaultNamesTellClaimsApart(t *testing.T) {
	box, _ := model.Octagon(12, 12, [4]int{})
	cut, _ := model.Octagon(12, 12, [4]int{1})
	cross := model.Cross(model.Touching5).Claim()
	inside := func(region *model.Region) model.Claim {
		c := cross
		c.Region = region
		return c
	}
	from := func(dots ...model.Point) model.Claim { return model.Layout{Rules: model.Bonus, Dots: dots}.Claim() }
	seen := map[string]bool{}
	for _, c := range []struct {
		claim model.Claim
		want  string // if it has no fingerprint
	}{
		{model.BudgetClaim(model.Touching5, 36), "5T-b36-484.cert"},
		{cross, "5T-cross-484.cert"},
		{inside(box.CentredOn(cross.Start)), "5T-cross-in12x12-484.cert"},
		{inside(box), ""},
		{inside(cut.CentredOn(cross.Start)), ""},
		{from(model.Point{}, model.Point{X: 1}), ""},
		{from(model.Point{}, model.Point{X: 2}), ""},
	} {
		name := keep.Name(c.claim, 484, ".cert")
		if seen[name] || c.want != "" && name != c.want {
			t.Errorf("got %s, want a new name, or %q", name, c.want)
		}
		seen[name] = true
	}
}

func TestAResultNeverTakesTheOtherKindsName(t *testing.T) {
	t.Chdir(t.TempDir())
	for args, want := range map[string]string{
		"solve square4 --depth 1 --out a.game": "a.game is the name of a game",
		"lp --region 5x5 --out a.PSOL":         "a.PSOL is the name of a game",
		"bound --budget 0 --out a.msr":         "a.msr is the name of a game",
		"search --playouts 1 --out a.cert":     "a.cert is the name of a certificate",
	} {
		runKreski(t, strings.Fields(args)...).expect(exitUsage, want)
	}
}

func TestTheCacheCommand(t *testing.T) {
	cache := inFreshFolder(t)
	strangers := []string{"5T-b8-13.cert", "5T-b8-4.game", "notes.txt"}
	for _, name := range strangers {
		must(t, os.WriteFile(filepath.Join(cache, name), []byte("mine"), 0o600))
	}
	must(t, os.WriteFile(filepath.Join(cache, "5D-b9.cert"), []byte("torn"), 0o600))
	ring := tempFile(t, "ring.txt", ringGrid)
	runKreski(t, "solve", ring, "--out", "r.cert").expect(exitDone)
	runKreski(t, "search", "--playouts", "1", "--no-cache").expect(exitDone)
	runKreski(t, "cache").expect(exitDone, "bound of 7, by exhaustion", "game of 7", "damaged", "3 files", "at most 1.0 GB")
	if r := boundJSON(t, exitDone, ring); r.LowerSource != "cache" || r.UpperSource != "cache" {
		t.Errorf("got %+v", r)
	}
	var report cacheReport
	runKreski(t, "cache", "--clear", "--json").expect(exitDone).decode(&report)
	if report.Removed != 3 || len(report.Entries) != 0 {
		t.Errorf("got %+v", report)
	}
	runKreski(t, "cache", "--limit", "0").expect(exitDone)
	runKreski(t, "bound", ring).expect(exitDone)
	runKreski(t, "cache").expect(exitDone, "0 files", "at most 0 B")
	t.Chdir(cache)
	expectFilesHere(t, "5T-b8-13.cert", "5T-b8-4.game", "kreski-limit", "notes.txt")
}
