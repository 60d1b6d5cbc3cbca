package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// expectOnly asserts that the folder holds one file, with that name and content.
func expectOnly(t *testing.T, path, content string) {
	t.Helper()
	entries, _ := os.ReadDir(filepath.Dir(path))
	if got, err := os.ReadFile(path); err != nil || string(got) != content || len(entries) != 1 {
		t.Errorf("got %q, %v, among %v; want only %q", got, err, entries, content)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheOldContentStaysUntilTheNewIsWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "result")
	must(t, Write(path, []byte("old")))
	failure := errors.New("failure")
	err := Stream(path, func(w io.Writer) error {
		_, err := w.Write([]byte("half"))
		if got, _ := os.ReadFile(path); string(got) != "old" {
			t.Errorf("during the write, the file holds %q", got)
		}
		return errors.Join(err, failure)
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	must(t, Probe(path))
	expectOnly(t, path, "old")
	must(t, Write(path, []byte("new")))
	expectOnly(t, path, "new")
}

func TestMove(t *testing.T) {
	first, second := filepath.Join(t.TempDir(), "first"), filepath.Join(t.TempDir(), "second")
	must(t, Write(first, []byte("proof")))
	must(t, Write(second, []byte("old")))
	must(t, Move(first, second))
	expectOnly(t, second, "proof")
}

func TestMessagesNameTheUsersPath(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]string{dir: "it is a folder", filepath.Join(dir, "no", "file"): "its folder does not exist"} {
		if err := Probe(path); err == nil || !strings.HasSuffix(err.Error(), path+": "+want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLinksAndModesAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege, and there are no modes")
	}
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	must(t, os.WriteFile(target, []byte("old"), 0o600))
	must(t, os.Symlink(target, link))
	must(t, Write(link, []byte("new")))
	expectOnly(t, target, "new")
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info.Mode(), err)
	}
}
