package picture

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"kreski/model"
)

// Heat shows a value from 0 to 1 on each of some points: an LP's fractional dots.
type Heat struct {
	Title, Caption string
	Values         map[model.Point]float64
	// Start holds dots that are given, and are marked as such.
	Start []model.Point
}

const heatPitch = 18.0

// points lists what is drawn, in reading order.
func (h Heat) points() []model.Point {
	return model.Sorted(slices.AppendSeq(slices.Clone(h.Start), maps.Keys(h.Values)))
}

// value is within 0 to 1, which a solver's may miss by its tolerance.
func (h Heat) value(p model.Point) float64 { return min(max(h.Values[p], 0), 1) }

func (h Heat) validate() error {
	if len(h.Values) == 0 {
		return errors.New("there are no values to draw")
	}
	for p, v := range h.Values {
		if math.IsNaN(v) {
			return fmt.Errorf("the value at %v is not a number", p)
		}
	}
	return checkSpan(model.Bounds(h.points()))
}

func (h Heat) heading() (title, caption string) { return h.Title, h.Caption }

func (h Heat) width() float64 {
	lo, hi := model.Bounds(h.points())
	return max(float64(hi.X-lo.X+1)*heatPitch, scaleBarWidth)
}

func (h Heat) paint(s *scene) float64 {
	points := h.points()
	lo, hi := model.Bounds(points)
	left := (h.width() - float64(hi.X-lo.X+1)*heatPitch) / 2
	for _, p := range points {
		at := xy{left + (float64(p.X-lo.X)+0.5)*heatPitch, (float64(p.Y-lo.Y) + 0.5) * heatPitch}
		if slices.Contains(h.Start, p) {
			s.square(at, heatPitch/2-0.5, s.inks.shade(1))
			s.disc(at, startRadius, paper)
			continue
		}
		ink := s.inks.shade(h.value(p))
		s.square(at, heatPitch/2-0.5, ink)
		if text := hundredths(h.value(p)); text != "" {
			s.label(label{at: at, text: text, size: 7, align: alignCentre, ink: s.inks.textOn(ink)})
		}
	}
	height := float64(hi.Y-lo.Y+1) * heatPitch
	name := "fraction of a dot"
	if len(h.Start) > 0 {
		name += " (white discs: the start)"
	}
	s.scaleBar(xy{(h.width() - scaleBarWidth) / 2, height}, name, []mark{{0, "0"}, {0.5, "0.5"}, {1, "1"}})
	return height + scaleBarHeight
}

// hundredths writes a share as .25 or 1, and nothing for 0.
func hundredths(share float64) string {
	return strings.TrimSuffix(strings.TrimPrefix(fmt.Sprintf("%.2f", share), "0"), ".00")
}

func (h Heat) sketch() *sketch {
	s, points := &sketch{}, h.points()
	lo, _ := model.Bounds(points)
	for _, p := range points {
		text, t := strings.Repeat(shadeOf(h.value(p)), 2), tint("")
		switch {
		case slices.Contains(h.Start, p):
			text, t = "()", strong
		case hundredths(h.value(p)) == "":
			text, t = "·", faint
		}
		s.write(2*(p.X-lo.X), p.Y-lo.Y, text, t)
	}
	s.footnote("fraction of a dot: · 0  ░ to 0.25  ▒ to 0.5  ▓ to 0.75  █ to 1  () the start")
	return s
}
