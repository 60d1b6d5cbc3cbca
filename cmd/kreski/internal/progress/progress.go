// Package progress shows how a long job is going: a live bar on a terminal, and
// an occasional plain line in a log.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/term"

	"kreski/internal/tick"
)

const (
	barCells     = 20
	redrawEvery  = 100 * time.Millisecond
	firstLogLine = 5 * time.Second
	longestPause = 5 * time.Minute
)

// Unknown is the fraction of a job whose size is not known.
const Unknown = -1.0

// Bar reports on one job. It is safe for use by many goroutines, and starts none.
type Bar struct {
	mu      sync.Mutex
	out     io.Writer
	columns func() int // nil unless out is a terminal
	now     func() time.Time
	start   time.Time
	due     time.Duration // when the next report may be shown
	drawn   int           // the width of the bar now on the screen
}

// New starts the clock of a job that reports to w.
func New(w io.Writer) *Bar {
	b := &Bar{out: w, now: time.Now, start: time.Now(), due: firstLogLine}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" {
		b.due = redrawEvery
		b.columns = func() int {
			if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
				return width
			}
			return 80
		}
	}
	return b
}

// Watch keeps a bar on w alive for work that cannot report, until done is called.
// It asks for the fraction from another goroutine.
func Watch(w io.Writer, state string, fraction func() float64) (done func()) {
	bar := New(w)
	stop := tick.Every(2*redrawEvery, func() { bar.Update(fraction(), state) })
	return func() { stop(); bar.Done() }
}

// Update reports the fraction done, from 0 to 1 or Unknown, and the state in a
// few words. Call it as often as is handy: most calls show nothing.
func (b *Bar) Update(fraction float64, state string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	elapsed := b.now().Sub(b.start)
	if elapsed < b.due {
		return
	}
	line := fmt.Sprintf("%6s  %s%s", elapsed.Round(time.Second), b.gauge(fraction), state)
	if b.columns == nil {
		// The pauses grow, so that the log of a day's run stays short.
		b.due = elapsed + min(max(firstLogLine, elapsed/4), longestPause)
		fmt.Fprintln(b.out, line)
		return
	}
	b.due = elapsed + redrawEvery
	// A line that wraps cannot be drawn over. Spaces erase on every console.
	width := b.columns() - 1
	fmt.Fprintf(b.out, "\r%-*.*s", min(b.drawn, width), width, line)
	b.drawn = min(utf8.RuneCountInString(line), width)
}

func (b *Bar) gauge(fraction float64) string {
	if !(fraction >= 0) {
		return ""
	}
	fraction = min(fraction, 1)
	percent := fmt.Sprintf("%3d%%  ", int(fraction*100))
	if b.columns == nil {
		return percent
	}
	return fmt.Sprintf("[%-*s] %s", barCells, strings.Repeat("#", int(fraction*barCells)), percent)
}

// Printf prints a line that stays, such as a new best score. It adds the newline.
func (b *Bar) Printf(format string, args ...any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
	fmt.Fprintln(b.out, fmt.Sprintf(format, args...))
}

// Done takes the bar off the screen. Call it before printing results.
func (b *Bar) Done() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
}

func (b *Bar) erase() {
	if b.drawn > 0 {
		fmt.Fprintf(b.out, "\r%*s\r", b.drawn, "")
		b.drawn = 0
	}
}
