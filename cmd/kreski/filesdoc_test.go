package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"kreski/model/layoutfile"
)

// Each section of the page on files opens with an example, which must be read without a word.
func TestTheManualsFilesAreRead(t *testing.T) {
	page, err := os.ReadFile("../../docs/files.md")
	if err != nil {
		t.Fatal(err)
	}
	example := func(heading string) string {
		_, section, _ := strings.Cut(strings.ReplaceAll(string(page), "\r", ""), "### "+heading+"\n")
		return regexp.MustCompile("(?ms)^```.*?^```$|(^    [^\n]*\n)+").FindString(section)
	}
	for heading, dots := range map[string]int{"Grids": 7, "Lists of points": 2, "YAML": 7} {
		file, err := layoutfile.Read(strings.NewReader(example(heading)), heading, layoutfile.Options{})
		if err != nil || len(file.Warnings) > 0 || len(file.Layouts[0].Dots) != dots {
			t.Errorf("%s: got %v, %v", heading, file, err)
		}
	}
	for _, heading := range []string{"kreski's own format", "Pentasol", "MSR"} {
		if o := runKreskiWithInput(t, example(heading), "check", "-").expect(exitDone); o.stderr != "" {
			t.Errorf("%s: %s", heading, o.stderr)
		}
	}
}
