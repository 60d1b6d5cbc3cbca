package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// This file holds what the two maps of a proof's leaves share.

const (
	mapAxis      = 24.0 // room for an axis's numbers
	hardestShown = 5
)

// mapPitch is the side of a cell in a map with that many columns.
func mapPitch(columns int) float64 { return min(max(560/float64(columns), 8), 18) }

// leafScale is logarithmic, from one leaf to this many.
type leafScale int64

func (top leafScale) share(leaves int64) float64 {
	return math.Log(float64(leaves)) / math.Log(float64(top))
}

func (top leafScale) marks() []mark {
	marks := []mark{{1, strconv.FormatInt(int64(top), 10)}}
	// A long number needs more room.
	for n := int64(1); top.share(n) < min(0.82, 0.98-0.032*float64(len(marks[0].text))); n *= 10 {
		marks = append(marks, mark{top.share(n), brief(n)})
	}
	return marks
}

// brief writes a count in three or four characters, as 950, 12k or 3M.
func brief(n int64) string {
	for _, suffix := range []string{"", "k", "M"} {
		if n < 1000 {
			return strconv.FormatInt(n, 10) + suffix
		}
		n = (n + 500) / 1000
	}
	return strconv.FormatInt(n, 10) + "G"
}

// tile paints a square for some leaves, with their number if there is more than one.
func (s *scene) tile(centre xy, side float64, leaves int64, scale leafScale) {
	ink := s.inks.grid
	if leaves > 0 {
		ink = s.inks.shade(scale.share(leaves))
	}
	s.square(centre, side/2-0.4, ink)
	if text := brief(leaves); leaves > 1 {
		s.label(label{at: centre, text: text, size: min(12, side*min(0.6, 1.35/float64(len(text)))), align: alignCentre, ink: s.inks.textOn(ink)})
	}
}

// A tally is a named part of a proof, and its leaves.
type tally struct {
	name   string
	leaves int64
}

// hardest keeps the parts with the most leaves, leaving out those that closed at once.
func hardest[T any](parts []T, leaves func(T) int64) []T {
	split := slices.DeleteFunc(slices.Clone(parts), func(part T) bool { return leaves(part) < 2 })
	slices.SortStableFunc(split, func(p, q T) int { return cmp.Compare(leaves(q), leaves(p)) })
	return split[:min(len(split), hardestShown)]
}

// tallies lists parts under a heading, from at to the x of right, and returns the y at which it ends.
func (s *scene) tallies(at xy, right float64, heading string, parts []tally) (bottom float64) {
	bottom = at.y
	for i, part := range parts {
		if i == 0 {
			s.label(label{at: at.plus(xy{0, 11}), text: heading, size: noteSize, bold: true, ink: s.inks.text})
			s.note(xy{right, at.y + 11}, "leaves", alignRight)
		}
		row := at.y + 22 + 10*float64(i)
		s.note(xy{at.x, row}, part.name, alignLeft)
		s.note(xy{right, row}, strconv.FormatInt(part.leaves, 10), alignRight)
		bottom = row + 4
	}
	return bottom
}

// cell is the character for some leaves.
func (top leafScale) cell(leaves int64) (string, tint) {
	if leaves < 2 {
		return "·", faint
	}
	return shadeOf(top.share(leaves)), ""
}

// leafKey ends a sketch with its scale, any more keys, and the hardest parts.
func (s *sketch) leafKey(scale leafScale, more, heading string, parts []tally) {
	s.footnote(fmt.Sprintf("leaves: · one or none  ░▒▓█ from 2 to %d%s", scale, more))
	var listed []string
	for _, part := range parts {
		listed = append(listed, fmt.Sprintf("%s (%d)", strings.ReplaceAll(part.name, "×", "x"), part.leaves))
	}
	if len(listed) > 0 {
		s.write(0, len(s.rows), heading+": "+strings.Join(listed, ", "), "")
	}
}
