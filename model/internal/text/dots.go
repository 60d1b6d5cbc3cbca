package text

import (
	"fmt"

	"kreski/model"
)

// Dots collects the dots of a file, and refuses one that is given twice.
type Dots struct {
	Limit  int
	Points []model.Point
	lineOf map[model.Point]int
}

// Add adds the dot p, which stands on that line of the file.
func (d *Dots) Add(p model.Point, line int) error {
	if first, twice := d.lineOf[p]; twice {
		return fmt.Errorf("the dot %v is given twice, first on line %d", p, first)
	}
	if len(d.Points) == d.Limit {
		return TooManyDots(d.Limit)
	}
	if d.lineOf == nil {
		d.lineOf = map[model.Point]int{}
	}
	d.lineOf[p] = line
	d.Points = append(d.Points, p)
	return nil
}

// TooManyDots words the fault of passing the limit on dots.
func TooManyDots(limit int) error {
	return fmt.Errorf("there are more dots than the limit of %d", limit)
}
