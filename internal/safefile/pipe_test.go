//go:build linux || darwin

package safefile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAPipeIsWrittenAndNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	must(t, Probe(path))
	received := make(chan []byte, 1)
	go func() {
		data, _ := os.ReadFile(path)
		received <- data
	}()
	must(t, Write(path, []byte("game")))
	if !IsDevice(path) {
		t.Fatal("the pipe was replaced")
	}
	if got := <-received; string(got) != "game" {
		t.Errorf("got %q", got)
	}
}
