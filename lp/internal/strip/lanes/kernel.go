// Package lanes runs the strip solver's inner loops, on 16 or 32 strips at once.
// All of it is in integers, and none of it is trusted. Package recipe states the loops.
package lanes

//go:generate go run ./gen -out vector_amd64.s

import (
	"fmt"
	"strings"
	"sync"
	"unsafe"

	"kreski/lp/internal/strip/lanes/recipe"
)

// arrays are the arguments of a program.
type arrays = [recipe.MaxArrays]*int16

// A move carries numbers between one group's rows and the records.
type move = func(rows []vector, records []recipe.Record, steps []Step)

// Kernel is a way to run the loops. All kernels give the same results.
type Kernel struct {
	Name string
	// breadth is the number of groups that it walks at once.
	breadth int
	// programs is nil for the portable kernel.
	programs        []func(*arrays, int)
	gather, scatter move
}

var recipes = sync.OnceValue(func() []*recipe.Program { return recipe.All(1) })

// Available lists the kernels that this processor can run, fastest first.
func Available() []Kernel {
	return append(vectorKernels(), Kernel{Name: "portable", breadth: 1, gather: gatherPortable, scatter: scatterPortable})
}

// Named returns the kernel of that name, or the fastest for "" and "auto".
func Named(name string) (Kernel, error) {
	var names []string
	for _, k := range Available() {
		if name == "" || name == "auto" || strings.EqualFold(name, k.Name) {
			return k, nil
		}
		names = append(names, k.Name)
	}
	return Kernel{}, fmt.Errorf("no kernel %q runs on this processor: use auto, %s", name, strings.Join(names, ", "))
}

// Resize returns n items that start on a cache line, so that no vector straddles
// two, with room for the rest of a round. They are in buffer's memory if they fit, and are not cleared.
func Resize[T recipe.Vector | recipe.Record](buffer []T, n int) []T {
	const spare = 2*recipe.Abreast - 1
	if n+spare <= cap(buffer) {
		return buffer[:n]
	}
	const line = 64
	room := n + n/4 + spare
	var item T
	memory := make([]byte, room*int(unsafe.Sizeof(item))+line)
	start := unsafe.Pointer(&memory[-uintptr(unsafe.Pointer(&memory[0]))%line])
	return unsafe.Slice((*T)(start), room)[:n]
}
