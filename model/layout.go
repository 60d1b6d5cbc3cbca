package model

import (
	"fmt"
	"strings"
)

// Layout is a start of dots, with the variant and the rules to play it under.
// Under borrowing rules only the number of dots matters: it is the budget.
type Layout struct {
	Name    string
	Variant Variant
	Rules   Rules
	Dots    []Point
}

// Validate reports a layout that is past a limit or names a dot twice.
func (l Layout) Validate() error {
	if !l.Variant.Valid() || !l.Rules.Valid() {
		return fmt.Errorf("unknown variant or rules: %v, %v", l.Variant, l.Rules)
	}
	if len(l.Dots) > MaxDots {
		return fmt.Errorf("the start has %d dots, and the limit is %d", len(l.Dots), MaxDots)
	}
	seen := make(map[Point]bool, len(l.Dots))
	for _, p := range l.Dots {
		if !p.InRange() {
			return fmt.Errorf("the dot %v is past the limit of %d for a coordinate", p, MaxCoordinate)
		}
		if seen[p] {
			return fmt.Errorf("the dot %v is given twice", p)
		}
		seen[p] = true
	}
	return nil
}

// BuiltinNames lists the names that Builtin knows.
func BuiltinNames() []string { return []string{"cross", "square4"} }

// Builtin returns the layout of that name for variant v, under standard rules.
func Builtin(name string, v Variant) (Layout, bool) {
	switch name {
	case "cross":
		return Cross(v), true
	case "square4":
		return Layout{Name: name, Variant: v, Dots: gridPoints(strings.Fields("#### #### #### ####"))}, true
	}
	return Layout{}, false
}

// Cross returns the standard cross of variant v, with its bounding box at (0,0):
// 36 dots for lines of five, and 24 for lines of four.
func Cross(v Variant) Layout {
	rows := `...####... ...#..#... ...#..#... ####..#### #........#
		#........# ####..#### ...#..#... ...#..#... ...####...`
	if v.Length() == 4 {
		rows = "..###.. ..#.#.. ###.### #.....# ###.### ..#.#.. ..###.."
	}
	return Layout{Name: "cross", Variant: v, Dots: gridPoints(strings.Fields(rows))}
}

// gridPoints lists the places of '#' in rows, in reading order.
func gridPoints(rows []string) []Point {
	var points []Point
	for y, row := range rows {
		for x := range len(row) {
			if row[x] == '#' {
				points = append(points, Point{x, y})
			}
		}
	}
	return points
}
