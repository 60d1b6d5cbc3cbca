package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// outcome is what one run of the program did.
type outcome struct {
	t              *testing.T
	code           int
	stdout, stderr string
}

// runKreski runs the program in this process. A test of a command that writes
// files calls t.Chdir(t.TempDir()) first.
func runKreski(t *testing.T, args ...string) outcome {
	t.Helper()
	return runKreskiWithInput(t, "", args...)
}

func runKreskiWithInput(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{t, code, stdout.String(), stderr.String()}
}

// expect asserts the exit code, and that each phrase is on standard output or standard error.
func (o outcome) expect(code int, phrases ...string) outcome {
	o.t.Helper()
	if o.code != code {
		o.t.Fatalf("exit code %d, want %d\nstdout: %s\nstderr: %s", o.code, code, o.stdout, o.stderr)
	}
	for _, phrase := range phrases {
		if !strings.Contains(o.stdout, phrase) && !strings.Contains(o.stderr, phrase) {
			o.t.Errorf("the output lacks %q\nstdout: %s\nstderr: %s", phrase, o.stdout, o.stderr)
		}
	}
	return o
}

// decode reads standard output as JSON.
func (o outcome) decode(into any) {
	o.t.Helper()
	if err := json.Unmarshal([]byte(o.stdout), into); err != nil {
		o.t.Fatalf("standard output is not the JSON expected: %v\n%s", err, o.stdout)
	}
}

// tempFile writes a file in a new folder, and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func skipManyPasses(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("its proofs take many passes")
	}
}
