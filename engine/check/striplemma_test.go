package check

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"kreski/certificates"
	"kreski/internal/testdrawing"
	"kreski/model"
)

func patternOf(d testdrawing.Drawing) specPattern { return specPattern{d.Dots, d.Lines} }

// pinchesOf counts the pinches that jump each diagonal.
func pinchesOf(d testdrawing.Drawing) map[specTrack]int {
	c, pinches := specCase{Width: d.Width, Height: d.Height}, map[specTrack]int{}
	for p := range d.Dots {
		for dir, jumped := range map[model.Direction]model.Direction{model.Falling: model.Rising, model.Rising: model.Falling} {
			q := p.Step(dir, 1)
			if beside := (model.Point{X: q.X, Y: p.Y}); d.Dots[q] && !d.Dots[beside] && !d.Dots[model.Point{X: p.X, Y: q.Y}] {
				pinches[c.track(jumped, beside)]++
			}
		}
	}
	return pinches
}

// reached counts the dots that can be reached from one of them, with diagonal steps or without.
func reached(d testdrawing.Drawing, diagonally bool) int {
	queue := []model.Point{d.Lines[0].From}
	for i := 0; i < len(queue); i++ {
		for _, q := range d.Neighbours(queue[i]) {
			if (diagonally || testdrawing.Distance(queue[i], q) == 1) && !slices.Contains(queue, q) {
				queue = append(queue, q)
			}
		}
	}
	return len(queue)
}

// The other properties mean little unless the drawings are legal and awkward.
func TestRandomDrawingsAreLegalConnectedAndVaried(t *testing.T) {
	seen := map[string]bool{}
	testdrawing.Check(t, 300, func(t *rapid.T) {
		d := testdrawing.Random(t)
		if err := Game(d.Game()); err != nil || reached(d, true) != len(d.Dots) {
			t.Fatalf("%d of %d dots are connected, and the game checker says: %v", reached(d, true), len(d.Dots), err)
		}
		c := specCase(*d.Claim(nil).Case)
		for kind, is := range map[string]bool{
			"thin":                   min(d.Width, d.Height) == 1,
			"square":                 d.Width == d.Height,
			"dense":                  len(d.Lines) > 20,
			"pinched":                len(pinchesOf(d)) > 0,
			"joined only diagonally": reached(d, false) < len(d.Dots),
			"with an empty diagonal": slices.ContainsFunc(c.diagonals(), func(t specTrack) bool { return c.pinned(t) && c.empty(t, patternOf(d)) }),
		} {
			kind = d.Variant.String() + " " + kind
			seen[kind] = seen[kind] || is
		}
	})
	for kind, found := range seen {
		if !found || len(seen) != 12 {
			t.Errorf("among %d kinds, no drawing was %s", len(seen), kind)
		}
	}
}

func TestRunsBoundTheBox(t *testing.T) {
	testdrawing.Check(t, 300, func(t *rapid.T) {
		d := testdrawing.Random(t).Greatest()
		c, runs, occupied := specCase{Width: d.Width, Height: d.Height}, 0, [model.Directions]map[specTrack]bool{{}, {}, {}, {}}
		for p := range d.Dots {
			for dir := range model.Directions {
				if occupied[dir][c.track(dir, p)] = true; !d.Dots[p.Step(dir, -1)] {
					runs++
				}
			}
		}
		rows, columns, diagonals := len(occupied[0]), len(occupied[1]), len(occupied[2])+len(occupied[3])
		if runs > 4*d.Budget() || rows != d.Height || columns != d.Width || diagonals <= d.Width {
			t.Fatalf("%v on a budget of %d has %d runs on %d rows, %d columns and %d diagonals", c.box(), d.Budget(), runs, rows, columns, diagonals)
		}
		if d.Budget() <= certificates.MaxStripBudget {
			if boxes, err := stripBoxes(model.BudgetClaim(d.Variant, d.Budget())); !slices.Contains(boxes, c.box()) {
				t.Fatalf("%v is not listed for a budget of %d (%v)", c.box(), d.Budget(), err)
			}
		}
	})
}

// No drawing comes near the edge of the list, so it is compared with the formula.
func TestEveryBoxThatTheArgumentAllowsIsListed(t *testing.T) {
	for _, budget := range []int{0, 1, 2, 3, 4, 5, 36, certificates.MaxStripBudget} {
		var want []certificates.Box
		for w := 1; w <= 4*budget; w++ {
			for h := 1; h <= w; h++ {
				if w+h+(w+1) <= 4*budget {
					want = append(want, certificates.Box{Width: w, Height: h})
				}
			}
		}
		if got, err := stripBoxes(model.BudgetClaim(model.Touching5, budget)); err != nil || !slices.Equal(got, want) {
			t.Errorf("a budget of %d has %d boxes, want %d (%v)", budget, len(got), len(want), err)
		}
	}
}

func mustDerive(t rapid.TB, box certificates.Box, claimed *model.Case, path []certificates.Turn) *stripCase {
	t.Helper()
	c, err := deriveCase(box, claimed, path)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// admits reports whether all that the checker has derived for a case is true of a drawing.
func admits(c *stripCase, d testdrawing.Drawing) bool {
	for i, cut := range d.Cuts() {
		if cut < c.lo[i] || cut > c.hi[i] {
			return false
		}
	}
	for _, p := range (specCase{Width: d.Width, Height: d.Height}).points() {
		if d.Dots[p] && c.at(p)&banned != 0 || !d.Dots[p] && c.at(p)&present != 0 {
			return false
		}
	}
	return true
}

func TestBansAndPinsAreTrueOfEveryDrawingInACase(t *testing.T) {
	testdrawing.Check(t, 300, func(t *rapid.T) {
		d := testdrawing.Random(t)
		spec, pinches := caseAround(t, d), pinchesOf(d)
		c := mustDerive(t, spec.box(), (*model.Case)(&spec), nil)
		if !admits(c, d) || c.room() < int64(len(d.Dots)) || len(d.Lines) >= len(d.Dots) {
			t.Fatalf("the case %+v, with room for %d, loses its drawing", spec, c.room())
		}
		for dir := range model.Directions {
			for number := -2; number <= d.Width+d.Height; number++ {
				track := specTrack{dir, number}
				if c.pinned(dir, number) != spec.pinned(track) {
					t.Fatalf("%v is wrongly pinned or free in %+v", track, spec)
				}
				if c.pinned(dir, number) && spec.empty(track, patternOf(d)) &&
					(pinches[track] == 0 || spec.empty(track.plus(-1), patternOf(d)) || spec.empty(track.plus(1), patternOf(d))) {
					t.Fatalf("%v is pinned and empty, and is not jumped", track)
				}
			}
		}
	})
}

// randomTree lists the leaves below a case, and for each whether its splits are true of the drawing.
func randomTree(t *rapid.T, d testdrawing.Drawing, lo, hi [4]int, path []certificates.Turn, inside bool, leaf func([]certificates.Turn, bool)) {
	// The drawing's own branch goes deep, so that its ranges become tight.
	if len(path) > 14 || !inside && rapid.IntRange(0, 3).Draw(t, "go on") < 3 {
		leaf(slices.Clone(path), inside)
		return
	}
	split, side := certificates.Split{A: rapid.IntRange(0, 3).Draw(t, "corner")}, 0
	los, his := [2][4]int{lo, lo}, [2][4]int{hi, hi}
	if lo[split.A] < hi[split.A] && rapid.IntRange(0, 3).Draw(t, "kind") < 3 {
		split.B = rapid.IntRange(lo[split.A], hi[split.A]-1).Draw(t, "cut")
		if his[0][split.A], los[1][split.A] = split.B, split.B+1; d.Cuts()[split.A] > split.B {
			side = 1
		}
	} else {
		split = certificates.Split{Dot: true, A: rapid.IntRange(0, d.Width-1).Draw(t, "x"), B: rapid.IntRange(0, d.Height-1).Draw(t, "y")}
		if d.Dots[model.Point{X: split.A, Y: split.B}] {
			side = 1
		}
	}
	if slices.ContainsFunc(path, func(turn certificates.Turn) bool { return turn.Split == split }) {
		leaf(slices.Clone(path), inside)
		return
	}
	for s := range 2 {
		randomTree(t, d, los[s], his[s], append(path, certificates.Turn{Split: split, Side: s}), inside && s == side, leaf)
	}
}

func TestADrawingIsInExactlyOneLeaf(t *testing.T) {
	testdrawing.Check(t, 200, func(t *rapid.T) {
		d := testdrawing.Random(t).Greatest()
		box, most, homes := certificates.Box{Width: d.Width, Height: d.Height}, d.Height-1, 0
		randomTree(t, d, [4]int{}, [4]int{most, most, most, most}, nil, true, func(path []certificates.Turn, inside bool) {
			c := mustDerive(t, box, nil, path)
			if admits(c, d) != inside || inside && c.room() <= int64(len(d.Lines)) {
				t.Fatalf("%s has room for %d; the drawing with the cuts %v belongs there: %v", describeCase(box, path), c.room(), d.Cuts(), inside)
			}
			if inside {
				homes++
			}
		})
		if homes != 1 {
			t.Fatalf("the drawing is in %d leaves", homes)
		}
	})
}

// cornerImages finds how the symmetries of a box move its corners, by turning the box.
func cornerImages(box certificates.Box) (images [][4]int) {
	corners := testdrawing.Corners(box.Width, box.Height)
	for s := range model.Symmetries {
		lo, _ := model.Bounds([]model.Point{{}, s.Apply(corners[2])})
		var image [4]int
		for i, p := range corners {
			image[i] = slices.Index(corners[:], s.Apply(p).Sub(lo))
		}
		if !slices.Contains(image[:], -1) {
			images = append(images, image)
		}
	}
	return images
}

func TestNarrowingKeepsTheGreatestOrientation(t *testing.T) {
	digits := func(n int) [4]int { return [4]int{n & 3, n >> 2 & 3, n >> 4 & 3, n >> 6} }
	within := func(lo, cuts, hi [4]int) bool {
		return min(cuts[0]-lo[0], cuts[1]-lo[1], cuts[2]-lo[2], cuts[3]-lo[3], hi[0]-cuts[0], hi[1]-cuts[1], hi[2]-cuts[2], hi[3]-cuts[3]) >= 0
	}
	for _, box := range []certificates.Box{{Width: 4, Height: 4}, {Width: 5, Height: 4}} {
		images := cornerImages(box)
		for n := range 256 {
			cuts := digits(n)
			greatest := !slices.ContainsFunc(images, func(to [4]int) bool {
				return slices.Compare([]int{cuts[to[0]], cuts[to[1]], cuts[to[2]], cuts[to[3]]}, cuts[:]) > 0
			})
			single := stripCase{Box: box, lo: cuts, hi: cuts}
			if single.narrowBySymmetry(); within(single.lo, cuts, single.hi) != greatest {
				t.Fatalf("%v: the cuts %v narrow to %v..%v", box, cuts, single.lo, single.hi)
			}
			for ranges := 0; greatest && ranges < 256*256; ranges++ {
				if lo, hi := digits(ranges>>8), digits(ranges&255); within(lo, cuts, hi) {
					c := stripCase{Box: box, lo: lo, hi: hi}
					if c.narrowBySymmetry(); !within(c.lo, cuts, c.hi) {
						t.Fatalf("%v: %v..%v narrows to %v..%v, and loses %v", box, lo, hi, c.lo, c.hi, cuts)
					}
				}
			}
		}
	}
}
