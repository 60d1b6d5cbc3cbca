package assess

import (
	"cmp"
	"fmt"
	"os"

	"github.com/dustin/go-humanize"

	"kreski/internal/scratch"
)

// A diskNeed is the bytes that are still to be written in a folder, where empty means the system's temporary one.
type diskNeed struct {
	dir   string
	bytes int64
}

// shortage words the first disk that is too small for its needs, or is empty if none is.
func shortage(needs ...diskNeed) string {
	total := map[string]int64{}
	for _, need := range needs {
		dir := cmp.Or(need.dir, os.TempDir())
		disk, free, err := scratch.Disk(dir)
		if total[disk] += need.bytes; err == nil && total[disk] > free {
			return fmt.Sprintf("the proof may need %s more on the disk of %s, which has %s free", inBytes(total[disk]), dir, inBytes(free))
		}
	}
	return ""
}

func inBytes(n int64) string { return humanize.Bytes(uint64(max(n, 0))) }
