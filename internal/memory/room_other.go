//go:build !linux

package memory

import "math"

// Room knows of no limit: these systems page to disk, and batch jobs do not run on them.
func Room() (bytes int64, limit string) { return math.MaxInt64, "this machine" }
