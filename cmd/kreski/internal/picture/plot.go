package picture

import (
	"errors"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Sample is a result, and how far into the run it came.
type Sample struct {
	At    time.Duration
	Value int
}

// Series is one result as it improved, in order of time.
type Series struct {
	Name    string
	Samples []Sample
}

// Plot shows results against time. Each holds until the next, or until End. Time
// is on a logarithmic scale, since most of a run's progress comes early.
type Plot struct {
	Title, Caption string
	Series         []Series
	End            time.Duration
}

// axes maps seconds and values to shares from 0 to 1.
type axes struct {
	first, last  float64
	lo, hi, step int
}

// axes follow the part of the run that matters. A first result that is far from where the run ends
// would flatten all the rest, so the values go from half the least final one to half as much again as the greatest.
func (p Plot) axes() axes {
	least, greatest := math.MaxInt, 0
	for _, series := range p.Series {
		if len(series.Samples) > 0 {
			least, greatest = min(least, series.final()), max(greatest, series.final())
		}
	}
	const leastReach = 5 // for a run that ends near 0
	least, greatest = least-max(least/2, leastReach), greatest+max(greatest/2, leastReach)
	a := axes{first: math.Inf(1), last: max(p.End.Seconds(), 0.01), lo: math.MaxInt, hi: math.MinInt}
	for _, series := range p.Series {
		for _, sample := range series.Samples {
			if a.last = max(a.last, sample.At.Seconds()); sample.Value >= least && sample.Value <= greatest {
				a.first, a.lo, a.hi = min(a.first, sample.At.Seconds()), min(a.lo, sample.Value), max(a.hi, sample.Value)
			}
		}
	}
	// The axis starts at a power of ten, a millisecond at least, and covers from one to about five of them.
	a.first = math.Pow(10, math.Floor(math.Log10(min(max(a.first, a.last/1e4, 0.002), a.last/10))))
	a.step = 1
	for k := 0; (a.hi-a.lo)/a.step > 6; k++ {
		a.step = a.step * [...]int{4, 5, 4}[k%3] / 2 // 1, 2, 5, 10, ...
	}
	a.lo, a.hi = a.lo/a.step*a.step, (a.hi/a.step+1)*a.step
	return a
}

func (a axes) x(seconds float64) float64 {
	return math.Log(max(seconds, a.first)/a.first) / math.Log(a.last/a.first)
}

func (a axes) y(value int) float64 { return float64(value-a.lo) / float64(a.hi-a.lo) }

// shown splits a series where it comes onto the axes for good. from is the result before that, if there is one.
func (a axes) shown(s Series) (from *Sample, samples []Sample) {
	for k, sample := range slices.Backward(s.Samples) {
		if sample.Value < a.lo || sample.Value > a.hi {
			return &sample, s.Samples[k+1:]
		}
	}
	return nil, s.Samples
}

func (a axes) times() []mark {
	var marks []mark
	for power := math.Round(math.Log10(a.first)); math.Pow(10, power) <= a.last; power++ {
		seconds := math.Pow(10, power)
		marks = append(marks, mark{a.x(seconds), strconv.FormatFloat(seconds, 'f', max(0, int(-power)), 64)})
	}
	return marks
}

func (p Plot) validate() error {
	for _, series := range p.Series {
		if len(series.Samples) > 0 {
			return nil
		}
	}
	return errors.New("there is no result to plot")
}

func (p Plot) heading() (title, caption string) { return p.Title, p.Caption }

const (
	plotLeft, plotTop     = 28.0, 14.0
	plotWidth, plotHeight = 340.0, 210.0
)

func (p Plot) width() float64 { return plotLeft + plotWidth + 28 }

func (p Plot) paint(s *scene) float64 {
	a := p.axes()
	place := func(x, y float64) xy { return xy{plotLeft + x*plotWidth, plotTop + (1-y)*plotHeight} }
	s.note(xy{0, 3}, "lines", alignLeft)
	for v := a.lo; v <= a.hi; v += a.step {
		s.stroke(place(0, a.y(v)), place(1, a.y(v)), 0.5, s.inks.grid)
		s.note(place(0, a.y(v)).minus(xy{5, 0}), strconv.Itoa(v), alignRight)
	}
	for _, m := range a.times() {
		s.stroke(place(m.share, 0), place(m.share, 1), 0.5, s.inks.grid)
		s.note(place(m.share, 0).plus(xy{0, 9}), m.text, alignCentre)
	}
	s.stroke(place(0, 0), place(1, 0), 0.6, s.inks.muted)
	s.stroke(place(0, 0), place(0, 1), 0.6, s.inks.muted)
	key := place(0, 0).plus(xy{0, 22})
	s.note(key.plus(xy{plotWidth, 0}), "seconds", alignRight)

	finals := map[int]color.RGBA{}
	for i, series := range p.Series {
		if len(series.Samples) == 0 {
			continue
		}
		ink := s.inks.series[i%len(s.inks.series)]
		var last xy
		from, samples := a.shown(series)
		if from != nil {
			x := a.x(samples[0].At.Seconds())
			edge := place(x, min(max(a.y(from.Value), 0), 1))
			s.stroke(edge, place(x, a.y(samples[0].Value)), 1.3, ink)
			text := label{at: edge.plus(xy{4, 6}), text: "from " + strconv.Itoa(from.Value), size: noteSize, ink: ink}
			if from.Value < a.lo {
				text.at.y -= 12
			}
			if x > 0.5 {
				text.at.x, text.align = edge.x-4, alignRight
			}
			s.label(text)
		}
		for k, sample := range samples {
			at := place(a.x(sample.At.Seconds()), a.y(sample.Value))
			if k > 0 {
				s.stroke(last, xy{at.x, last.y}, 1.3, ink)
				s.stroke(xy{at.x, last.y}, at, 1.3, ink)
			}
			s.disc(at, 1.6, ink)
			last = at
		}
		s.stroke(last, xy{plotLeft + plotWidth, last.y}, 1.3, ink)
		finals[series.final()] = ink
		s.stroke(key, key.plus(xy{14, 0}), 1.6, ink)
		s.note(key.plus(xy{18, 0}), plain(series.Name), alignLeft)
		key.x += 32 + textWidth(plain(series.Name), noteSize, false)
	}
	// Final values that lie close together are pushed apart, upwards.
	lowest := math.Inf(1)
	for _, value := range slices.Sorted(maps.Keys(finals)) {
		y := min(place(1, a.y(value)).y, lowest)
		s.label(label{at: xy{plotLeft + plotWidth + 4, y}, text: strconv.Itoa(value), size: 9, bold: true, ink: finals[value]})
		lowest = y - 9
	}
	return key.y + 4
}

func (s Series) final() int { return s.Samples[len(s.Samples)-1].Value }

func (p Plot) sketch() *sketch {
	const axis, columns, rows = 6, 64, 16
	s, a := &sketch{}, p.axes()
	column := func(share float64) int { return axis + 1 + int(math.Round(share*columns)) }
	row := func(value int) int { return rows - int(math.Round(a.y(value)*rows)) }
	for r := range rows + 1 {
		s.write(axis, r, "│", faint)
	}
	for v := a.lo; v <= a.hi; v += a.step {
		s.write(0, row(v), fmt.Sprintf("%*d┤", axis, v), faint)
	}
	s.write(axis, rows+1, "└"+strings.Repeat("─", columns+1), faint)
	for _, m := range a.times() {
		s.write(column(m.share), rows+2, m.text+" s", faint)
	}
	var key []string
	for i, series := range p.Series {
		char, t := [...]string{"━", "═", "■"}[i%3], [...]tint{"34", "31", "32"}[i%3]
		before, samples := a.shown(series)
		for k, sample := range samples {
			from, to := column(a.x(sample.At.Seconds())), column(1)+1
			if k+1 < len(samples) {
				to = column(a.x(samples[k+1].At.Seconds()))
			}
			s.write(from, row(sample.Value), strings.Repeat(char, max(0, to-from)), t)
		}
		if len(samples) == 0 {
			continue
		}
		entry := fmt.Sprintf("%s %s: %d", char, plain(series.Name), series.final())
		if before != nil {
			entry += fmt.Sprintf(" (off the scale before, at %d)", before.Value)
		}
		key = append(key, entry)
	}
	s.footnote(strings.Join(key, "   "))
	return s
}
