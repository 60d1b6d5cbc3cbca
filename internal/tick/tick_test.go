package tick

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestEveryReportsUntilItIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reports := 0
		stop := Every(time.Second, func() { reports++ })
		time.Sleep(3500 * time.Millisecond)
		stop()
		time.Sleep(time.Minute)
		if reports != 3 {
			t.Errorf("got %d reports, want 3", reports)
		}
	})
}
