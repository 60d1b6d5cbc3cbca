package main

import (
	"math"
	"slices"

	"kreski/lp/internal/strip/lanes/recipe"
)

// A processor begins about perCycle instructions at once. Looking further ahead than
// lookahead for them costs more in spills than it saves in waiting.
const perCycle, lookahead = 4, 32

func latency(op recipe.Op) int {
	if slices.Contains([]recipe.Op{recipe.MulLow, recipe.MulHigh, recipe.MulRound, recipe.MulPairs, recipe.Swap}, op) {
		return 3
	}
	return 1
}

// schedule orders a program so that its chains of instructions interleave. A recipe states one
// chain after another, and they are too long for a processor to overlap many by itself.
func schedule(p *recipe.Program) (order []recipe.Value) {
	var left []recipe.Value
	ready := make([]int, len(p.Code)) // the cycle from which each value can be read
	for v := recipe.Value(1); int(v) < len(p.Code); v++ {
		if p.Code[v].Op == recipe.Load {
			order = append(order, v) // the allocator puts it off until it is needed
		} else {
			left, ready[v] = append(left, v), math.MaxInt
		}
	}
	for cycle := 0; len(left) > 0; cycle++ {
		canBegin := func(v recipe.Value) bool { return max(ready[p.Code[v].A], ready[p.Code[v].B]) <= cycle }
		for range perCycle {
			i := slices.IndexFunc(left[:min(lookahead, len(left))], canBegin)
			if i < 0 {
				break
			}
			ready[left[i]] = cycle + latency(p.Code[left[i]].Op)
			order = append(order, left[i])
			left = slices.Delete(left, i, i+1)
		}
	}
	return order
}
