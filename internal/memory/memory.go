// Package memory says how much more the process can take, so that work which will not fit
// is refused. Neither Go nor Clp can recover from running out.
package memory

import "fmt"

// Need returns an error that names the shortage, unless that many more bytes fit.
func Need(what string, bytes int64) error {
	if room, limit := Room(); bytes > room {
		return fmt.Errorf("%s needs about %d MiB of memory, and %s leaves %d MiB", what, bytes>>20, limit, max(room, 0)>>20)
	}
	return nil
}
