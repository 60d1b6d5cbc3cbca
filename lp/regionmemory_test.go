package lp

import (
	"math"
	"testing"
)

func TestThreadsAndTreeShareTheRoom(t *testing.T) {
	for _, c := range []struct {
		room    int64
		threads int
		tree    int64
	}{{math.MaxInt64, 8, 1000}, {900, 5, 200}, {200, 1, 50}, {50, 1, 0}} {
		if threads, tree := shareMemory(c.room, 100, 8, 1000); threads != c.threads || tree != c.tree {
			t.Errorf("with room for %d: %d threads and a tree of %d", c.room, threads, tree)
		}
	}
}
