package check

import (
	"errors"
	"fmt"

	"kreski/model"
)

// weights are the multipliers of one inequality, which every member of a case obeys:
//
//	S*lines <= constant + S*lines + (prices earned by lines - prices of dots)
//	           + sum of mu[t]*(pinches(t) - empty(t)).
//
// The last sum is not negative, since a path of king's steps can only get past an
// empty pinned diagonal through a pinch. Nor is the rest that is added to S*lines:
//
//   - In a box every price is lambda, the constant is lambda*B, and dots - lines <= B.
//   - In a standard game each dot outside the start is added by a line of its own,
//     which earns the greatest price among the points that it could add.
//   - In a bonus game every price is lambda, start dots pay nothing, and the other
//     dots are no more than the lines.
type weights struct {
	scale, lambda, constant int64
	// mu has one for each falling diagonal, then each rising one.
	mu []int32
	// corrections are added to lambda, point by point. Only standard games have any.
	corrections []int32
}

// validate requires the signs that the inequality needs.
func (w *weights) validate(c *stripCase) error {
	if w.scale <= 0 || w.lambda < 0 {
		return errors.New("the scale must be positive, and the budget's multiplier not negative")
	}
	diagonals := c.trackCount(model.Falling)
	for i, mu := range w.mu {
		d, track := model.Falling+model.Direction(i/diagonals), i%diagonals
		if mu < 0 || mu > 0 && !c.pinned(d, track) {
			return fmt.Errorf("the multiplier of %v track %d is negative, or the track is not pinned", d, track)
		}
	}
	return nil
}

func (w *weights) price(point int) int64 {
	if w.corrections == nil {
		return w.lambda
	}
	return w.lambda + int64(w.corrections[point])
}

// linePrice is what a line earns beyond S. It is never for one that cannot be drawn:
// a line with a banned point, or in a standard game one that could add no dot.
func (w *weights) linePrice(c *stripCase, first, stride int) int64 {
	price := int64(never)
	for k := range 5 {
		switch point := first + k*stride; {
		case c.points[point] == banned:
			return never
		case c.points[point]&starting == 0 || w.corrections == nil:
			price = max(price, w.price(point))
		}
	}
	return price
}

// stride is the change of index in one step along a direction.
func (r rectangle) stride(d model.Direction) int { return d.Unit().Y*r.width + d.Unit().X }

// divideEvenly gives every feature even shares of its coefficient. Those that the
// case does not allow, and those whose coefficient is 0, are left with 0.
func (m *stripModel) divideEvenly(c *stripCase, w *weights) error {
	if err := w.validate(c); err != nil {
		return err
	}
	m.layOut(c.rectangle)
	clear(m.shares)
	for point, mark := range c.points {
		if mark&(banned|starting) == 0 {
			m.divide(m.feature(dotKind, point), -w.price(point), 8)
		}
	}
	for d := range model.Directions {
		m.divideLines(c, w, d)
	}
	diagonals := c.trackCount(model.Falling)
	for i, mu := range w.mu {
		if mu != 0 {
			m.divideDiagonal(model.Falling+model.Direction(i/diagonals), i%diagonals, int64(mu))
		}
	}
	return nil
}

func (m *stripModel) divideLines(c *stripCase, w *weights, d model.Direction) {
	stride := m.stride(d)
	for point, mark := range c.points {
		line := m.feature(lineKind+int(d), point)
		if mark == banned || m.features[line].strips == 0 {
			continue
		}
		price := w.linePrice(c, point, stride)
		if price == never {
			m.divide(line, 2*never, 2)
		} else {
			m.divide(line, w.scale+price, 2)
		}
	}
}

// divideDiagonal weighs a diagonal's being empty, and the pinches that jump it. A
// pinch jumps the track through the point to the right of its first dot.
func (m *stripModel) divideDiagonal(d model.Direction, track int, mu int64) {
	m.divide(m.feature(emptyKind+int(d), track), -mu, 2)
	across := model.Falling + model.Rising - d
	for x := 1; x < m.width; x++ {
		if first := m.trackPoint(d, track, x).Sub(model.Point{X: 1}); m.holds(first) {
			m.divide(m.feature(pinchKind+int(across), m.index(first)), mu, 2)
		}
	}
}

// divide gives each strip that sees a feature an equal part of a coefficient, and the last what is left.
func (m *stripModel) divide(feature int, coefficient, parts int64) {
	f, even := &m.features[feature], coefficient/parts
	for k, share := range f.shares[:f.strips] {
		if int32(k) == f.strips-1 {
			even = coefficient
		}
		m.shares[share] = even
		coefficient -= even
	}
}

// shift moves a feature's first shares by the first offsets, and returns those left
// over. The last share makes up for them, so that the sum stays the coefficient.
func (m *stripModel) shift(feature int, offsets []int32) []int32 {
	f := &m.features[feature]
	var moved int64
	for k, offset := range offsets[:f.strips-1] {
		m.shares[f.shares[k]] += int64(offset)
		moved += int64(offset)
	}
	m.shares[f.shares[f.strips-1]] -= moved
	return offsets[f.strips-1:]
}
