package main

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSurveyKeepsTheGoodFilesOfAFolder(t *testing.T) {
	inFreshFolder(t)
	folder := filepath.Dir(tempFile(t, "bad.yaml", "grid: [\n"))
	for name, content := range map[string]string{
		"ring.txt": ringGrid, "notes.md": "# Notes", "two.yaml": "name: =row\ngrid: '#####'\n---\nname: column\ngrid: '#/#/#/#/#'\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	runKreski(t, "survey", folder).expect(exitUsage, "bad.yaml", "solved, same as =row", "1 of the files")
	var rows []surveyRow
	runKreski(t, "survey", folder, "--json", "--save", "out").expect(exitUsage).decode(&rows)
	if len(rows) != 3 || rows[0].Lower != 7 || *rows[0].Upper != 7 || rows[0].FirstMoves != 8 || rows[0].Dots != 12 || rows[2].Rank != 2 {
		t.Fatalf("got %+v", rows)
	}
	for _, row := range rows {
		runKreski(t, "check", row.Game).expect(exitDone)
		runKreski(t, "check", row.Certificate).expect(exitDone)
	}
	o := runKreski(t, "survey", filepath.Join(folder, "two.yaml"), "--csv").expect(exitDone)
	if table, err := csv.NewReader(strings.NewReader(o.stdout)).ReadAll(); err != nil || len(table) != 3 || table[1][1] != "'=row" {
		t.Errorf("got %q, %v", table, err)
	}
}

func TestSurveyWritesABetterStartWithItsGame(t *testing.T) {
	inFreshFolder(t)
	var rows []surveyRow
	runKreski(t, "survey", tempFile(t, "row.txt", "############\n"), "--improve", "--time", "2s", "--threads", "1", "--json").expect(exitDone).decode(&rows)
	if len(rows) != 2 || rows[0].Improves != rows[1].Layout || rows[0].Lower <= rows[1].Lower || rows[0].Dots != 12 || rows[0].Solved {
		t.Fatalf("got %+v", rows)
	}
	expectFilesHere(t, rows[0].Game, rows[0].File)
	runKreski(t, "check", rows[0].Game, "--layout", rows[0].File).expect(exitDone)

	again := []string{"survey", tempFile(t, "row.txt", "############\n"), "--from", rows[0].Game, "--time", "1ms", "--no-cache"}
	runKreski(t, again...).expect(exitUsage, "needs --improve")
	runKreski(t, append(again, "--improve")...).expect(exitDone, "of "+rows[0].Game)
}

func TestTheExampleLayoutsAreReadWithoutAWord(t *testing.T) {
	o := runKreski(t, "survey", "../../examples/layouts", "cross", "square4", "--time", "1ms", "--no-cache")
	o.expect(exitDone, "same as cross", "same as square4", "same as two bars", "quarter-turn")
	if strings.Contains(o.stderr, "warning") {
		t.Error(o.stderr)
	}
}

func TestTheExampleGameFitsItsLayout(t *testing.T) {
	const example = "../../examples/layouts/free36"
	runKreski(t, "check", example+".game", "--layout", example+".yaml").expect(exitDone, "208 lines", "36 dots")
}
