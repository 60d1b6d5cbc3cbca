package strips

import (
	"fmt"
	"time"

	"kreski/certificates"
	"kreski/lp/internal/kernel/shape"
	"kreski/model"
)

// never stands for an impossible step in integers. A walk's sum of them does not overflow.
const never = -1 << 50

// Exact is the bound that a leaf gives the loaded case, in integers.
func (s *Solver) Exact(leaf certificates.Leaf) int {
	defer func(start time.Time) {
		s.exactTime.Add(int64(time.Since(start)))
		s.exactPoints.Add(int64(s.Width * s.Height))
	}(time.Now())
	s.spreadLeaf(leaf)
	s.whole[neverShare] = never
	total := int64(leaf.Lambda) * int64(s.claim.Budget)
	for _, w := range s.walks {
		longest := s.exactWalk(w, leaf)
		if longest < never/2 {
			return 0
		}
		total += longest
	}
	return int(min(max(total, 0)/int64(leaf.Scale), int64(len(s.byClass[dots]))))
}

// ExactTimePerPoint is Exact's time so far, in nanoseconds for each point of a box.
// It gauges the machine for the checker's similar work. Any goroutine may call it.
func (s *Solver) ExactTimePerPoint() float64 {
	return float64(s.exactTime.Load()) / float64(max(1, s.exactPoints.Load()))
}

// Evaluate is the bound that a leaf from a file gives its case.
func (s *Solver) Evaluate(box certificates.Box, leaf certificates.Leaf) (int, error) {
	if err := Validate(s.claim, box, leaf.Path); err != nil {
		return 0, err
	}
	c := Follow(s.claim, box, leaf.Path)
	if room := c.Room(); leaf.Step == 0 || room == 0 {
		return room, nil
	}
	s.arrange(c)
	if leaf.Scale <= 0 || len(leaf.Offsets) != s.offsets || len(leaf.Mu) != len(s.atTrack) {
		return 0, fmt.Errorf("a leaf's numbers do not fit its box, %v", box)
	}
	return s.Exact(leaf), nil
}

// Validate refuses a box or a path that would lead outside the solver's arrays.
func Validate(claim model.Claim, box certificates.Box, path []certificates.Turn) error {
	fits := 1 <= box.Height && box.Height <= box.Width && box.Width <= certificates.MaxBoxSide && box.Margin >= 0
	if c := claim.Case; c != nil {
		fits = box == certificates.Box{Width: c.Width, Height: c.Height}
	}
	for _, turn := range path {
		p := turn.Point
		fits = fits && 0 <= p.X && p.X < box.Width && 0 <= p.Y && p.Y < box.Height
	}
	if !fits {
		return fmt.Errorf("a leaf of the box %v is no case of the claim", box)
	}
	return nil
}

// A trackRow holds the best path for each state of one track: no dot yet, no dot,
// a free dot, and the second to the fifth dot of a line.
type trackRow [7]int64

// A trackStep is what one track earns for having no dot, or a dot, after none or one.
type trackStep struct{ gap, dot [2]int64 }

// advance takes one track a step.
func (r *trackRow) advance(e trackStep, line int64, touching bool) trackRow {
	mayEnd, ending, fifth := r[2], max(r[2], r[5]), int64(never)
	if !touching {
		mayEnd, fifth = max(r[2], r[6]), r[5]+e.dot[1]
		ending = mayEnd
	}
	return trackRow{
		r[0] + e.gap[0],
		max(r[1]+e.gap[0], mayEnd+e.gap[1]),
		max(max(r[0], r[1])+e.dot[0], ending+e.dot[1]),
		r[2] + e.dot[1] + line, r[3] + e.dot[1], r[4] + e.dot[1], fifth,
	}
}

func (s *Solver) exactWalk(w walk, leaf certificates.Leaf) int64 {
	var best [7]trackRow // by A's state, then B's
	for a := range best {
		best[a] = trackRow{never, never, never, never, never, never, never}
	}
	best[0][0] = 0
	g, touching := s.groups[w.group], s.claim.Variant.Touching()
	var v [shape.Slots]int64
	var gap [shape.Masks]int64
	read := func(row int) {
		for slot := range v {
			v[slot] = s.whole[s.shareOf[(row*shape.Slots+slot)*s.lanes+w.lane]]
		}
		for t := range gap {
			if gap[t] = 0; s.masks[(row*shape.Masks+t)*s.lanes+w.lane] < 0 {
				gap[t] = never
			}
		}
	}
	for row := g.row; row < g.row+w.steps; row++ {
		read(row)
		// What B earns depends on A's old and new point, so A's sources are merged first.
		forB := func(wasA, nowA int, own int64) trackStep {
			own += int64(wasA^nowA) * v[shape.AlongA]
			gapB := own + gap[1] + int64(nowA)*v[shape.Rung] + int64(wasA)*v[shape.CrossAB]
			dotB := own + v[shape.DotB] + int64(1-nowA)*v[shape.Rung] + int64(1-wasA)*v[shape.CrossAB]
			afterGap, afterDot := int64(nowA)*v[shape.CrossBA], int64(1-nowA)*v[shape.CrossBA]
			return trackStep{
				gap: [2]int64{gapB + afterGap, gapB + afterDot + v[shape.AlongB] + int64(nowA&^wasA)*v[shape.PinchBA]},
				dot: [2]int64{dotB + afterGap + v[shape.AlongB] + int64(wasA&^nowA)*v[shape.PinchAB], dotB + afterDot},
			}
		}
		stay, leave := forB(0, 0, gap[0]), forB(1, 0, gap[0])
		enter, goOn := forB(0, 1, v[shape.DotA]), forB(1, 1, v[shape.DotA])
		step := func(r trackRow, e trackStep) trackRow { return r.advance(e, v[shape.LineB], touching) }
		mayEnd, ending, fifth := best[2], better(best[2], best[5]), best[6]
		if !touching {
			mayEnd, fifth = better(best[2], best[6]), step(best[5], goOn)
			ending = mayEnd
		}
		best = [7]trackRow{
			step(best[0], stay),
			better(step(best[1], stay), step(mayEnd, leave)),
			better(step(better(best[0], best[1]), enter), step(ending, goOn)),
			step(best[2], forB(1, 1, v[shape.DotA]+v[shape.LineA])),
			step(best[3], goOn), step(best[4], goOn), fifth,
		}
	}
	read(g.row + g.steps)
	for t := range 2 {
		// The layout forbids outright what the leaf can only make expensive.
		if w.direction >= model.Falling && v[shape.EmptyA+t] == never {
			mu := s.muIndex(w.direction, w.track+t)
			offset, half := int64(leaf.Offsets[s.offsets-len(leaf.Mu)+mu]), -int64(leaf.Mu[mu])/2
			v[shape.EmptyA+t] = [2]int64{-int64(leaf.Mu[mu]) - half - offset, half + offset}[t]
		}
	}
	return max(best[1][1], best[0][1]+v[shape.EmptyA], best[1][0]+v[shape.EmptyB], best[0][0]+v[shape.EmptyA]+v[shape.EmptyB]+gap[0])
}

func better(a, b trackRow) trackRow {
	for i := range a {
		a[i] = max(a[i], b[i])
	}
	return a
}
