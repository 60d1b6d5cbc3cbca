//go:build unix

package main

import (
	"os"
	"testing"
)

func TestAnInterruptedSurveyPrintsAndSavesWhatItHas(t *testing.T) {
	inFreshFolder(t)
	p := newProcess(t, "", "survey --budget 4,36,37 --time 24h --threads 1 --no-cache --save out --json")
	p.startUntil("out/5T-b4-1.cert")
	must(t, p.Process.Signal(os.Interrupt))
	var rows []surveyRow
	p.wait().expect(exitDone).decode(&rows)
	if len(rows) != 3 || !rows[0].Solved || rows[2].Solved || rows[2].Lower < 1 {
		t.Fatalf("got %+v", rows)
	}
	runKreski(t, "check", rows[2].Game, "--budget", "37").expect(exitDone)
	expectNoFile(t, "out/.kreski-*")
}
