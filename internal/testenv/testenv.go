// Package testenv lets tests depend on software that a user may not have.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Need skips the test if missing is not nil. With CI=true it fails the test
// instead, so that a skip cannot hide a fault there.
func Need(t testing.TB, missing error) {
	t.Helper()
	switch {
	case missing == nil:
	case os.Getenv("CI") == "true":
		t.Fatal(missing)
	default:
		t.Skip(missing)
	}
}

// Run runs a program that the test needs, and returns all that it prints.
func Run(t testing.TB, name string, args ...string) string {
	t.Helper()
	_, err := exec.LookPath(name)
	Need(t, err)
	output, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, output)
	}
	return string(output)
}
