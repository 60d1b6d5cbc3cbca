package layoutfile

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"kreski/model"
)

// Grid draws the bounding box of dots, as rows of '#' and '.'. It reports false
// if there are no dots, or a side of the box is longer than model.MaxRegionSide.
func Grid(dots []model.Point) (rows []string, ok bool) {
	lo, hi := model.Bounds(dots)
	size := hi.Sub(lo).Add(model.Point{X: 1, Y: 1})
	if len(dots) == 0 || !lo.InRange() || !hi.InRange() || max(size.X, size.Y) > model.MaxRegionSide {
		return nil, false
	}
	cells := bytes.Repeat([]byte{'.'}, size.X*size.Y)
	for _, p := range dots {
		cells[(p.Y-lo.Y)*size.X+p.X-lo.X] = '#'
	}
	for y := range size.Y {
		rows = append(rows, string(cells[y*size.X:][:size.X]))
	}
	return rows, true
}

// Write writes layouts as YAML, one document each. Read gives back the same
// points: they are drawn as a grid if their bounding box is small and at (0,0),
// and listed otherwise.
func Write(w io.Writer, layouts ...model.Layout) error {
	type document struct {
		Name    string        `yaml:"name,omitempty"`
		Variant model.Variant `yaml:"variant"`
		Rules   model.Rules   `yaml:"rules"`
		Grid    string        `yaml:"grid,omitempty"`
		Dots    [][2]int      `yaml:"dots,omitempty,flow"`
	}
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	for _, l := range layouts {
		if err := l.Validate(); err != nil {
			return err
		}
		if len(l.Dots) == 0 {
			return errors.New("a layout without dots cannot be written")
		}
		doc := document{Name: l.Name, Variant: l.Variant, Rules: l.Rules}
		lo, _ := model.Bounds(l.Dots)
		if rows, ok := Grid(l.Dots); ok && lo == (model.Point{}) {
			doc.Grid = strings.Join(rows, "\n") + "\n"
		} else {
			for _, p := range l.Dots {
				doc.Dots = append(doc.Dots, [2]int{p.X, p.Y})
			}
		}
		if err := encoder.Encode(doc); err != nil {
			return err
		}
	}
	return encoder.Close()
}
