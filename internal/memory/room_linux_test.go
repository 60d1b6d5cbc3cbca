package memory

import (
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestACapOnAddressSpaceCounts(t *testing.T) {
	const spare = 256 << 20
	var before, after unix.Rlimit
	used, _ := field("/proc/self/status", "VmSize:")
	if err := unix.Getrlimit(unix.RLIMIT_AS, &before); err != nil {
		t.Fatal(err)
	}
	capped := unix.Rlimit{Cur: min(uint64(used<<10+spare), before.Cur), Max: before.Max}
	if err := unix.Setrlimit(unix.RLIMIT_AS, &capped); err != nil {
		t.Fatal(err)
	}
	small, large := Need("a page", 4096), Need("a table", 2*spare)
	_ = unix.Getrlimit(unix.RLIMIT_AS, &after)
	if err := unix.Setrlimit(unix.RLIMIT_AS, &before); err != nil {
		t.Fatal(err)
	}
	if after != capped {
		t.Skip("this system, as an emulator does, ignores the cap")
	}
	if small != nil || large == nil || !strings.Contains(large.Error(), "a table needs about 512 MiB of memory, and the cap on address space") {
		t.Errorf("got %v and %v", small, large)
	}
}
