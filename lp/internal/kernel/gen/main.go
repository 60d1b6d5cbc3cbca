// Command gen writes the kernels of its parent package. One recurrence, in
// walk.go, gives the exact walk, the smooth walk and its gradient, each as AVX2,
// as AVX-512 and as portable Go.
package main

import (
	"log"

	"github.com/mmcloughlin/avo/build"

	"kreski/lp/internal/kernel/shape"
)

const (
	forwardParameters  = "weights, masks, tape, work []float32, steps int"
	backwardParameters = "gradients, tape, work []float32, steps int"
)

// A target turns the blocks of one step and of the end into a whole function.
type target interface {
	forward(name string, states []state, step, end *block)
	backward(name string, states []state, step, end *block)
}

func main() {
	portable := newGoFile()
	targets := []target{portable}
	for _, s := range instructionSets() {
		targets = append(targets, s)
		for _, slots := range []int{shape.Slots, shape.DiagonalSlots} {
			s.move("gather", slots, false)
			s.move("scatter", slots, true)
		}
		for _, strips := range []int{2, 4, 5, 8} {
			s.update(strips)
		}
	}
	for _, a := range automata {
		step, end := stepRecurrence(a.states), endRecurrence(a.states)
		for _, t := range targets {
			t.forward("longest"+a.name, a.states, step, end)
			t.forward("smooth"+a.name, a.states, smooth(step), smooth(end))
			t.backward("retrace"+a.name, a.states, reverse(step), reverse(end))
		}
	}
	if err := portable.write("walk_portable.go"); err != nil {
		log.Fatal(err)
	}
	build.Generate()
}
