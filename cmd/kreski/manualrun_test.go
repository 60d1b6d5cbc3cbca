package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// The fenced blocks of each page are taken in order, in one new folder that holds
// copies of the examples and the stored results. A block's label says what is done:
//
//	sh         its kreski lines are run, and must exit with 0, or as "# exit N" says
//	sh clp     the same, with Clp
//	console    its "$ kreski" lines are run, and must print the lines below them
//	text NAME  it is saved under that name
//
// Any other block, such as "sh slow", is left alone.
func TestTheManualsCommandsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("the commands have quicker tests of their own")
	}
	ran := 0
	for _, name := range manualPages(t) {
		blocks := fencedBlock.FindAllStringSubmatch(readPage(t, name), -1)
		t.Run(name, func(t *testing.T) {
			inCopyOfExamples(t)
			for _, block := range blocks {
				ran += runBlock(t, block[1], block[2])
			}
		})
	}
	if ran == 0 {
		t.Error("the manual has no command to run")
	}
}

func inCopyOfExamples(t *testing.T) {
	dir := t.TempDir()
	for _, folder := range []string{"examples", "certificates"} {
		if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(repository, folder))); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv(cacheVariable, t.TempDir())
	t.Chdir(dir)
}

// runBlock returns the number of commands that it ran.
func runBlock(t *testing.T, label, text string) (ran int) {
	if name, isFile := strings.CutPrefix(label, "text "); isFile {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	switch label {
	case "sh":
		for line := range strings.Lines(text) {
			if strings.HasPrefix(line, "kreski ") {
				runShown(t, line)
				ran++
			}
		}
	case "sh clp":
		t.Run("with Clp", func(t *testing.T) {
			needClp(t)
			ran = runBlock(t, "sh", text)
		})
	case "console":
		for _, exchange := range strings.Split("\n"+text, "\n$ ")[1:] {
			lines := strings.Split(strings.ReplaceAll(exchange, "...", ""), "\n")
			runShown(t, lines[0], lines[1:]...)
			ran++
		}
	}
	return ran
}

// runShown runs a line of plain or double-quoted words.
func runShown(t *testing.T, line string, phrases ...string) {
	t.Log(strings.TrimSpace(line))
	command, comment, _ := strings.Cut(line, " # ")
	code := exitDone
	if match := regexp.MustCompile(`^exit (\d)`).FindStringSubmatch(comment); match != nil {
		code, _ = strconv.Atoi(match[1]) // it is a digit
	}
	var args []string
	for _, word := range regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(command, -1)[1:] {
		args = append(args, strings.Trim(word, `"`))
	}
	runKreski(t, args...).expect(code, phrases...)
}
