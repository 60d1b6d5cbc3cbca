//go:build linux || darwin || freebsd

package scratch

import (
	"cmp"
	"fmt"

	"golang.org/x/sys/unix"
)

// Disk returns a name for the disk that holds dir, and the bytes that we may still write there.
func Disk(dir string) (name string, free int64, err error) {
	var file unix.Stat_t
	var system unix.Statfs_t
	err = cmp.Or(unix.Stat(dir, &file), unix.Statfs(dir, &system))
	return fmt.Sprint(file.Dev), int64(system.Bavail) * int64(system.Bsize), err //nolint:unconvert // the types differ between systems
}
