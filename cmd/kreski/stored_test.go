package main

import (
	"fmt"
	"testing"

	"kreski/model/layoutfile"
)

// These files were written by the first release of each format. Never write them again:
// a new version of a format gets a new file beside them.
func TestStoredFilesStillOpen(t *testing.T) {
	const game = `a game of 21 lines is legal in 5D from the layout "cross"`
	for name, want := range map[string]string{
		"exhaustion-v1.cert": "has more than 17 lines",
		"msr-v0.1.json":      game,
		"msr-v0.1.msr":       game,
		"pentasol.psol":      game,
	} {
		if o := runKreski(t, "check", "testdata/"+name).expect(exitDone, want); o.stderr != "" {
			t.Errorf("%s: %s", name, o.stderr)
		}
	}
	file, err := layoutfile.Load("testdata/layouts.yaml", layoutfile.Options{})
	const want = "{[{hook 5D bonus [(1,0) (2,0) (3,0) (0,1) (1,1) (3,1) (0,2)]} {row 5T standard [(-1,2) (0,2) (1,2) (2,2)]}] []}"
	if got := fmt.Sprint(file); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}
