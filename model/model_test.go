package model

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestVariantsAndRules(t *testing.T) {
	for name, want := range map[string]struct {
		length, cross int
		touching      bool
	}{"5T": {5, 36, true}, "5D": {5, 36, false}, "4T": {4, 24, true}, "4D": {4, 24, false}} {
		for _, spelling := range []string{name, strings.ToLower(name), name[1:] + name[:1]} {
			v, err := ParseVariant(spelling)
			if err != nil || v.String() != name || v.Length() != want.length || v.Touching() != want.touching || len(Cross(v).Dots) != want.cross {
				t.Errorf("%s gives %v, %v", spelling, v, err)
			}
		}
	}
	// Covers relies on this order.
	for i, name := range []string{"standard", "Bonus", "BORROW"} {
		if r, err := ParseRules(name); err != nil || r != Rules(i) {
			t.Errorf("%s gives %v, %v", name, r, err)
		}
	}
	if v, err := ParseVariant("6T"); err == nil {
		t.Errorf("6T gives %v", v)
	}
	if r, err := ParseRules("free"); err == nil {
		t.Errorf("free gives %v", r)
	}
}

func TestLines(t *testing.T) {
	for d, end := range []Point{{5, 2}, {1, 6}, {5, 6}, {5, -2}} {
		line := Line{Point{1, 2}, Direction(d)}
		if points := line.Points(Touching5); len(points) != 5 || points[0] != line.From || points[4] != end || line.End(Disjoint4) != points[3] {
			t.Errorf("%v covers %v", line, points)
		}
	}
}

func TestCanonicalJoinsExactlyTheCongruentSets(t *testing.T) {
	hook := []Point{{0, 0}, {1, 0}, {2, 0}, {0, 1}}
	images := map[Point]bool{}
	for s := range Symmetries {
		images[s.Apply(Point{1, 2})] = true
		var image []Point
		for _, p := range slices.Backward(hook) {
			image = append(image, s.Apply(p).Add(Point{-7, 3}))
		}
		if !slices.Equal(Canonical(image), Canonical(hook)) {
			t.Errorf("%v differs from %v", image, hook)
		}
	}
	if len(images) != 8 {
		t.Errorf("there are %d distinct symmetries", len(images))
	}
	for _, other := range [][]Point{hook[:3], {{0, 0}, {1, 0}, {2, 0}, {1, 1}}, {{0, 0}, {2, 0}, {4, 0}, {0, 2}}} {
		if slices.Equal(Canonical(other), Canonical(hook)) {
			t.Errorf("%v is taken for %v", other, hook)
		}
	}
}

func TestRegions(t *testing.T) {
	region, err := Octagon(6, 4, [4]int{1, 2, 0, 1})
	if err != nil {
		t.Fatal(err)
	}
	moved := region.At(Point{-2, 3})
	stored, err := json.Marshal(moved)
	if want := `{"at":[-2,3],"rows":[".###..","#####.","######",".#####"]}`; err != nil || string(stored) != want {
		t.Fatalf("got %s, %v", stored, err)
	}
	var read *Region
	if err := json.Unmarshal(stored, &read); err != nil || !read.Equal(moved) || read.Equal(region) || read.Equal(nil) {
		t.Errorf("read %v, %v", read, err)
	}
	for i := range 20 * 20 {
		p := Point{i%20 - 10, i/20 - 10}
		if moved.Contains(p) != slices.Contains(moved.Points(), p) || !(*Region)(nil).Contains(p) {
			t.Errorf("Contains is wrong at %v", p)
		}
	}
	if at := region.CentredOn([]Point{{0, 0}, {2, 1}}).Origin(); at != (Point{-1, -1}) {
		t.Errorf("centred at %v", at)
	}
	for _, bad := range []string{
		`{"at":[0,0],"rows":[]}`, `{"at":[0,0],"rows":["..."]}`, `{"at":[0,0],"rows":["#x#"]}`, `{"at":[0],"rows":["#"]}`,
		`{"at":[0,100000001],"rows":["#"]}`, `{"at":[0,0],"rows":["` + strings.Repeat("#", MaxRegionSide+1) + `"]}`,
	} {
		if err := json.Unmarshal([]byte(bad), &read); err == nil {
			t.Errorf("%s was read", bad)
		}
	}
}

func TestClaimsOfLayoutsAndGames(t *testing.T) {
	layout := Layout{Variant: Disjoint5, Rules: Bonus, Dots: []Point{{0, 1}, {1, 0}}}
	want := Claim{Variant: Disjoint5, Rules: Bonus, Budget: 2, Start: []Point{{1, 0}, {0, 1}}}
	game := Game{Variant: Disjoint5, Rules: Bonus, Start: layout.Dots, Budget: 2}
	for range 2 {
		if !reflect.DeepEqual(layout.Claim(), want) || !reflect.DeepEqual(game.Claim(), want) || want.Validate() != nil || want.Restricted() {
			t.Errorf("got %+v and %+v, want %+v", layout.Claim(), game.Claim(), want)
		}
		layout.Rules, game.Rules, want = Borrow, Borrow, BudgetClaim(Disjoint5, 2)
	}
}

func TestFaultyClaimsAndCases(t *testing.T) {
	dot := []Point{{5, 0}}
	region, err := Octagon(5, 5, [4]int{})
	if err != nil {
		t.Fatal(err)
	}
	for phrase, fault := range map[string]interface{ Validate() error }{
		"unknown variant":    Claim{Variant: 4},
		"Rules(3)":           Claim{Rules: 3},
		"the budget is -1":   BudgetClaim(Touching5, -1),
		"the budget is 1001": BudgetClaim(Touching5, MaxBudget+1),
		"no start":           Claim{Rules: Borrow, Budget: 1, Start: dot},
		"both a region":      Claim{Rules: Borrow, Region: region, Case: &Case{}},
		"the start has 1":    Claim{Start: dot},
		"given twice":        Claim{Budget: 2, Start: append(dot, dot...)},
		"for a coordinate":   Claim{Budget: 1, Start: []Point{{0, -MaxCoordinate - 1}}},
		"an exact budget":    Claim{ExactBudget: true},
		"needs borrowing":    Claim{Case: &Case{}},
		"(5,0) is outside":   Claim{Budget: 1, Start: dot, Region: region},
		"the box is 0 x 5":   Case{Height: 5},
		"the box is 201 x 5": Case{Width: MaxRegionSide + 1, Height: 5},
		"the range -1..0":    Case{Width: 5, Height: 3, Lo: [4]int{-1}},
		"the range 1..0":     Case{Width: 5, Height: 3, Lo: [4]int{1: 1}},
		"the range 0..3":     Case{Width: 5, Height: 3, Hi: [4]int{3: 3}},
		"outside the 5 x 3":  Case{Width: 5, Height: 3, Present: dot},
		"(0,-1) is outside":  Case{Width: 5, Height: 3, Absent: []Point{{0, -1}}},
	} {
		if err := fault.Validate(); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%+v gives %v, want %q", fault, err, phrase)
		}
	}
}
