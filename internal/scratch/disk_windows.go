package scratch

import (
	"cmp"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// Disk returns a name for the disk that holds dir, and the bytes that we may still write there.
func Disk(dir string) (name string, free int64, err error) {
	dir, err = filepath.Abs(dir)
	wide, unspelt := windows.UTF16PtrFromString(dir)
	var bytes uint64
	err = cmp.Or(err, unspelt, windows.GetDiskFreeSpaceEx(wide, &bytes, nil, nil))
	return filepath.VolumeName(dir), int64(bytes), err
}
