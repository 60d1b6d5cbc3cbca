package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSolveCountsAndCertifies(t *testing.T) {
	t.Chdir(t.TempDir())
	ring := tempFile(t, "ring.txt", "####\n#..#\n#..#\n####\n")
	var r solveResult
	runKreski(t, "solve", ring, "--json", "--out", "ring.cert").expect(exitDone).decode(&r)
	if !r.Complete || r.Positions != 123 || r.Terminal != 18 || *r.Min != 4 || *r.Max != 7 || r.ByDepth[1] != 8 || r.ByDepthUpToSymmetry[1] != 1 {
		t.Errorf("got %+v", r)
	}
	runKreski(t, "check", r.Certificate, "--layout", ring).expect(exitDone, "123 positions")
	runKreski(t, "check", r.Game, "--layout", ring).expect(exitDone, "7 lines")
	runKreski(t, "check", r.WorstGame, "--layout", ring).expect(exitDone, "4 lines")
	runKreski(t, "solve", ring).expect(exitDone, "every game ends with 4 to 7 lines", "123")
}

func TestSolveThatIsNotComplete(t *testing.T) {
	t.Chdir(t.TempDir())
	var r solveResult
	runKreski(t, "solve", "--depth", "3", "--json").expect(exitDone).decode(&r)
	if r.Complete || r.Max != nil || !slices.Equal(r.ByDepth, []int64{1, 28, 382, 3368}) || !slices.Equal(r.ByDepthUpToSymmetry, []int64{1, 4, 56, 428}) {
		t.Errorf("got %+v", r)
	}
	runKreski(t, "solve", "--depth", "2", "--out", "x.cert").expect(exitNoAnswer, "only a complete enumeration")
	runKreski(t, "solve", "--time", "20ms").expect(exitNoAnswer, "unfinished")
	rows := tempFile(t, "rows.txt", "dots: [[0,0],[1,0],[2,0],[3,0], [0,9],[1,9],[2,9],[3,9], [0,19],[1,19],[2,19],[3,19]]")
	runKreski(t, "solve", rows, "--variant", "4T", "--rules", "bonus").expect(exitNoAnswer, "anywhere in the plane")
	runKreski(t, "solve", "--rules", "borrow").expect(exitUsage, "no positions")
	runKreski(t, "solve", "--out", "x.psol").expect(exitUsage, "--game")
	expectFilesHere(t)
}

// ringsInARow is a layout file of so many rings, 60 apart.
func ringsInARow(t *testing.T, rings int) string {
	var grid strings.Builder
	for row := range strings.FieldsSeq(ringGrid) {
		fmt.Fprintln(&grid, strings.Repeat(row+strings.Repeat(".", 56), rings))
	}
	return tempFile(t, "rings.txt", grid.String())
}

func TestIslandsAreAddedUpByEveryCommand(t *testing.T) {
	inFreshFolder(t)
	five := ringsInARow(t, 5)
	for _, rules := range []string{"standard", "bonus"} {
		var r solveResult
		runKreski(t, "solve", five, "--rules", rules, "--json", "--out", rules+".cert").expect(exitDone).decode(&r)
		if !r.Complete || r.Islands != 5 || r.Positions != 123*123*123*123*123 || *r.Min != 20 || *r.Max != 35 || r.ByDepthUpToSymmetry[1] != 10 {
			t.Errorf("got %+v", r)
		}
		runKreski(t, "check", r.Certificate, "--layout", five, "--rules", rules).expect(exitDone, "more than 35 lines", "sum")
		runKreski(t, "check", r.Game, "--layout", five, "--rules", rules).expect(exitDone, "35 lines")
		runKreski(t, "bound", five, "--rules", rules, "--no-cache").expect(exitDone, "35 <= best <= 35 (solved)", "(sum, checked)")
		runKreski(t, "survey", five, "--rules", rules, "--no-cache", "--csv").expect(exitDone, ",35,35,sum,true,")
	}
	runKreski(t, "check", "standard.cert", "--layout", five, "--rules", "bonus").expect(exitRejected, "no bound under bonus rules")
	runKreski(t, "solve", ringsInARow(t, 12)).expect(exitDone, "48 to 84 lines", "12 islands", "too many to count")
	runKreski(t, "bound", ringsInARow(t, 1), "--method", "sum", "--no-cache").expect(exitDone, "7 <= best <= 7", "(sum, checked)")
}

func TestBonusGamesThatEndAreCertifiedByEveryCommand(t *testing.T) {
	inFreshFolder(t)
	var dots []string
	for i := range 36 {
		dots = append(dots, fmt.Sprintf("[%d,%d]", i%6*7, i/6*9))
	}
	scattered := tempFile(t, "scattered.yaml", "rules: bonus\ndots: ["+strings.Join(dots, ",")+"]")
	// The row saves a dot for the three, so these islands do not add up.
	shared := tempFile(t, "shared.yaml", "rules: bonus\ndots: [[0,0],[1,0],[2,0],[3,0],[4,0], [60,0],[61,0],[62,0]]")
	for layout, best := range map[string]int{scattered: 0, shared: 2} {
		runKreski(t, "solve", layout, "--out", "x.cert").expect(exitDone, "x.cert (checked)")
		runKreski(t, "check", "x.cert", "--layout", layout).expect(exitDone, fmt.Sprintf("bonus rules, in 5T or 5D, has more than %d lines", best))
		runKreski(t, "bound", layout, "--no-cache").expect(exitDone, fmt.Sprintf("%d <= best <= %d (solved)", best, best), "exhaustion")
		runKreski(t, "survey", layout, "--no-cache", "--csv").expect(exitDone, fmt.Sprintf(",%d,%d,exhaustion,true,", best, best))
	}
	runKreski(t, "bound", shared, "--method", "sum", "--no-cache", "--time", "100ms").expect(exitNoAnswer, "can save a dot")
}
