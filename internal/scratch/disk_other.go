//go:build !(linux || darwin || freebsd || windows)

package scratch

import "errors"

// Disk is not known on this system.
func Disk(string) (name string, free int64, err error) { return "", 0, errors.ErrUnsupported }
