package engine_test

import (
	"context"
	"fmt"
	"log"

	"kreski/engine"
	"kreski/engine/check"
	"kreski/model"
)

func ExamplePosition() {
	position, err := engine.NewPosition(model.Cross(model.Touching5), nil)
	if err != nil {
		log.Fatal(err)
	}
	moves := position.Moves()
	move, err := position.Play(moves[0].Line)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(moves), "first moves; this one adds", move.Dots)
	// Output: 28 first moves; this one adds [(3,-1)]
}

func ExampleSearch() {
	cross := model.Cross(model.Touching4)
	found, err := engine.Search(context.Background(), cross.Claim(), engine.SearchOptions{Target: 62})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Game.Score(), "lines, legal:", check.Game(found.Game) == nil)
	// Output: 62 lines, legal: true
}

func ExampleSolve() {
	cross := model.Cross(model.Touching5)
	solution, err := engine.Solve(context.Background(), cross.Claim(), engine.SolveOptions{Depth: 3})
	if err != nil {
		log.Fatal(err)
	}
	for depth, count := range solution.ByDepth {
		fmt.Println(depth, count.Raw, count.UpToSymmetry)
	}
	// Output:
	// 0 1 1
	// 1 28 4
	// 2 382 56
	// 3 3368 428
}

func ExampleEstimatePositions() {
	square, _ := model.Builtin("square4", model.Touching5)
	positions, err := engine.EstimatePositions(context.Background(), square.Claim())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("worth solving:", positions < 1e9)
	// Output: worth solving: true
}
