package picture

const (
	scaleBarWidth  = 150.0
	scaleBarHeight = 36.0
)

// mark is a labelled place on a scale, as a share from 0 to 1.
type mark struct {
	share float64
	text  string
}

// scaleBar explains the ramp, below at and to its right.
func (s *scene) scaleBar(at xy, name string, marks []mark) {
	const steps, top, bottom = 50, 18.0, 25.0
	s.note(at.plus(xy{0, 11}), name, alignLeft)
	for k := range steps {
		// Each step runs to the end, under the next, so that no seam shows.
		s.box(at.plus(xy{scaleBarWidth * float64(k) / steps, top}), at.plus(xy{scaleBarWidth, bottom}), s.inks.shade((float64(k)+0.5)/steps))
	}
	for _, m := range marks {
		x := m.share * scaleBarWidth
		s.stroke(at.plus(xy{x, bottom}), at.plus(xy{x, bottom + 2}), 0.5, s.inks.muted)
		s.note(at.plus(xy{x, bottom + 8}), m.text, alignCentre)
	}
}
