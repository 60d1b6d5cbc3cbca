package engine_test

import (
	"reflect"
	"strings"
	"testing"

	"kreski/engine"
	"kreski/model"
)

func TestPositionRefusesAndChangesNothing(t *testing.T) {
	layout := layoutOf(model.Disjoint5, model.Standard, "####.###/#####")
	p, err := engine.NewPosition(layout, inBox(layout.Claim(), 12, 12).Region)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := p.Play(model.Line{}); err != nil {
		t.Fatal(err)
	}
	before := p.Game()
	for fault, line := range map[string]model.Line{
		"shares a point":    {From: model.Point{X: 4}},
		"adds no dot":       {From: model.Point{Y: 1}},
		"lacks 3 dots":      {Dir: model.Vertical},
		"leaves the region": {From: model.Point{X: 7, Y: 1}},
		"direction":         {Dir: 9},
		"past the limit":    {From: model.Point{X: model.MaxCoordinate}},
	} {
		if _, err := p.Play(line); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("got %v, want %q", err, fault)
		}
	}
	if !reflect.DeepEqual(p.Game(), before) || !p.Undo() || p.Undo() || !reflect.DeepEqual(p.Dots(), layout.Dots) {
		t.Errorf("the position is now %v", p.Game())
	}
}

func TestAFullRackPlaysAnywhere(t *testing.T) {
	layout := layoutOf(model.Touching4, model.Bonus, "####/####/####")
	region := inBox(layout.Claim(), 14, 3).Region
	for _, region := range []*model.Region{nil, region} {
		game := model.Game{Variant: layout.Variant, Rules: layout.Rules, Start: layout.Dots}
		for y := range 3 {
			game.Moves = append(game.Moves, model.Move{Line: model.Line{From: model.Point{Y: y}}})
		}
		p, err := engine.Replay(game, region)
		if err != nil || p.Rack() != 3 || !p.Anywhere() {
			t.Fatalf("got %v", err)
		}
		if listed := len(p.Moves()[0].Dots) == 4; listed != (region != nil) {
			t.Errorf("a line of new dots is listed: %v, in the region %v", listed, region)
		}
		if move, err := p.Play(model.Line{From: model.Point{X: -5}}); err != nil || len(move.Dots) != 4 || p.Rack() != 0 {
			t.Errorf("got %v, %v, and a rack of %d", move, err, p.Rack())
		}
	}
}

func TestNoPositionsUnderBorrowingRules(t *testing.T) {
	layout := layoutOf(model.Touching5, model.Borrow, square4)
	_, position := engine.NewPosition(layout, nil)
	_, solution := engine.Solve(t.Context(), layout.Claim(), engine.SolveOptions{})
	_, estimate := engine.EstimatePositions(t.Context(), layout.Claim())
	if position == nil || solution == nil || estimate == nil {
		t.Errorf("got %v, %v and %v", position, solution, estimate)
	}
}
