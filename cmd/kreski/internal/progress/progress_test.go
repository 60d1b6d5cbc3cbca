package progress

import (
	"strings"
	"testing"
	"time"
)

func barWithClock(out *strings.Builder, elapsed *time.Duration) *Bar {
	b := New(out)
	b.now = func() time.Time { return b.start.Add(*elapsed) }
	return b
}

func TestALogGetsFewPlainLines(t *testing.T) {
	var out strings.Builder
	var elapsed time.Duration
	b := barWithClock(&out, &elapsed)
	for ; elapsed < time.Hour; elapsed += time.Second {
		b.Update(0.5, "working")
	}
	b.Done()
	log := out.String()
	if lines := strings.Count(log, "\n"); lines < 12 || lines > 40 || strings.Contains(log, "\r") || !strings.HasPrefix(log, "    5s   50%  working\n") {
		t.Errorf("an hour gave %d lines:\n%s", lines, log)
	}
}

func TestATerminalGetsOneLineThatIsErased(t *testing.T) {
	var out strings.Builder
	elapsed := 5 * time.Second
	b := barWithClock(&out, &elapsed)
	b.columns = func() int { return 41 }
	b.Update(0.5, "a state that is too long")
	b.Update(0.6, "too soon")
	elapsed += time.Second
	b.Update(Unknown, "short")
	b.Printf("best %d", 7)
	b.Done()
	want := "\r    5s  [##########          ]  50%  a s" + "\r    6s  short" + strings.Repeat(" ", 27) + "\r" + strings.Repeat(" ", 13) + "\rbest 7\n"
	if out.String() != want {
		t.Errorf("got  %q\nwant %q", out.String(), want)
	}
}
