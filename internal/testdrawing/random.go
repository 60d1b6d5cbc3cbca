package testdrawing

import (
	"flag"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"kreski/certificates"
	"kreski/model"
)

// Check runs a property on a fixed seed, so that every run tries the same cases.
// To search further, give -rapid.seed and -rapid.checks, which it then leaves alone.
func Check(t *testing.T, checks int, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "317", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		setting := flag.Lookup(name)
		if setting.Value.String() != setting.DefValue {
			continue
		}
		if err := setting.Value.Set(value); err != nil {
			t.Fatal(err)
		}
		defer func() { _ = setting.Value.Set(setting.DefValue) }()
	}
	rapid.Check(t, property)
}

// Random returns a connected 5T or 5D drawing of up to three parts, slid together.
// The parts are tangles, thin chains, lattices of diagonals (whose empty tracks are
// crossed only by pinches) and solid octagons. Many touch only at a corner.
func Random(t *rapid.T) Drawing {
	v := rapid.SampledFrom([]model.Variant{model.Touching5, model.Disjoint5}).Draw(t, "variant")
	d := New(v, part(t, v))
	for range rapid.IntRange(0, 2).Draw(t, "further parts") {
		d = slide(t, d, New(v, part(t, v)))
	}
	return d.Turned(model.Symmetry(rapid.IntRange(0, 7).Draw(t, "symmetry")))
}

// RandomFull is Random with the most lines that the dots can hold, on a budget
// that a strip proof allows.
func RandomFull(t *rapid.T) Drawing {
	d := Random(t)
	full := New(d.Variant, fill(d.Variant, covered(d.Variant, d.Lines)))
	if len(full.Dots) < len(d.Dots) || full.Budget() > certificates.MaxStripBudget {
		t.Skip("a dot is left bare, which may break the drawing apart, or the budget is too large")
	}
	return full
}

func part(t *rapid.T, v model.Variant) []model.Line {
	switch rapid.IntRange(0, 4).Draw(t, "style") {
	case 0:
		return tangle(t, v, 1, model.Horizontal, model.Vertical, model.Falling, model.Rising)
	case 1:
		return tangle(t, v, 0, model.Direction(rapid.IntRange(0, 3).Draw(t, "direction")))
	case 2:
		return tangle(t, v, 0, model.Falling, model.Rising)
	case 3:
		return tangle(t, v, 1, model.Horizontal, model.Falling)
	}
	var cuts [4]int
	copy(cuts[:], rapid.SliceOfN(rapid.IntRange(0, 2), 4, 4).Draw(t, "cuts"))
	octagon, err := model.Octagon(rapid.IntRange(6, 10).Draw(t, "width"), rapid.IntRange(6, 9).Draw(t, "height"), cuts)
	if err != nil {
		t.Fatal(err)
	}
	return fill(v, octagon.Points())
}

// tangle draws each line through a point within reach of an earlier dot.
func tangle(t *rapid.T, v model.Variant, reach int, directions ...model.Direction) []model.Line {
	lines := []model.Line{{Dir: directions[0]}}
	near := rapid.IntRange(-reach, reach)
	for range rapid.IntRange(0, 6).Draw(t, "tries") {
		through := rapid.SampledFrom(covered(v, lines)).Draw(t, "dot").Add(model.Point{X: near.Draw(t, "dx"), Y: near.Draw(t, "dy")})
		line := model.Line{Dir: rapid.SampledFrom(directions).Draw(t, "direction")}
		line.From = through.Step(line.Dir, -rapid.IntRange(0, 4).Draw(t, "place"))
		clashes := func(other model.Line) bool {
			shared := 10 - len(covered(v, []model.Line{line, other}))
			return other.Dir == line.Dir && (shared > 1 || shared == 1 && !v.Touching())
		}
		if !slices.ContainsFunc(lines, clashes) {
			lines = append(lines, line)
		}
	}
	return lines
}

// slide is the step of the proof that makes a drawing connected: b comes from far
// away towards a dot of a, and stops when it first has a neighbour there.
func slide(t *rapid.T, a, b Drawing) Drawing {
	dots := covered(b.Variant, b.Lines)
	aim := rapid.SampledFrom(covered(a.Variant, a.Lines)).Draw(t, "goal").Sub(rapid.SampledFrom(dots).Draw(t, "leader"))
	dir := model.Direction(rapid.IntRange(0, 3).Draw(t, "approach"))
	for far := a.Width + a.Height + b.Width + b.Height; ; far-- {
		by := aim.Step(dir, far)
		if slices.ContainsFunc(dots, func(p model.Point) bool { return len(a.Neighbours(p.Add(by))) > 0 }) {
			joined := New(a.Variant, slices.Concat(a.Lines, shifted(b.Lines, by)))
			if len(joined.Dots) != len(a.Dots)+len(b.Dots) {
				t.Fatalf("sliding made %d dots of %d and %d", len(joined.Dots), len(a.Dots), len(b.Dots))
			}
			return joined
		}
	}
}

// Neighbours lists the dots that a king reaches from p.
func (d Drawing) Neighbours(p model.Point) []model.Point {
	var found []model.Point
	for dir := range model.Directions {
		for _, q := range []model.Point{p.Step(dir, -1), p.Step(dir, 1)} {
			if d.Dots[q] {
				found = append(found, q)
			}
		}
	}
	return found
}
