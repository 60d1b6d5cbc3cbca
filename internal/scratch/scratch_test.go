package scratch

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestSweepClearsOnlyWhatADeadRunLeftHere(t *testing.T) {
	dead := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	if err := dead.Run(); err != nil {
		t.Fatal(err)
	}
	dir, pid := t.TempDir(), dead.Process.Pid
	stays := map[string]bool{
		fmt.Sprintf("%s%d-A.tmp", prefix(), pid):       false,
		fmt.Sprintf("%s%d-A.cert", prefix(), pid):      true,
		fmt.Sprintf(".kreski-elsewhere-%d-A.tmp", pid): true,
		fmt.Sprintf("%d-A.tmp", pid):                   true,
		filepath.Base(Path(dir)):                       true,
	}
	for name := range stays {
		if err := os.MkdirAll(filepath.Join(dir, name, "inside"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	Sweep(dir)
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != want {
			t.Errorf("%s: got %v, want it kept = %v", name, err, want)
		}
	}
}

func TestLockAdmitsOneRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	for range 2 {
		first, err := Lock(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Lock(path); !errors.Is(err, ErrLocked) {
			t.Errorf("a second lock gave %v", err)
		}
		if err := first.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
