package main

import (
	"slices"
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
	runKreski(t, "solve", "--rules", "bonus", "--out", "x.cert").expect(exitUsage, "only standard games")
	runKreski(t, "solve", "--out", "x.psol").expect(exitUsage, "--game")
	expectFilesHere(t)
}
