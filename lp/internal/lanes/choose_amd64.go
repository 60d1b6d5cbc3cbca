package lanes

import (
	"golang.org/x/sys/cpu"

	"kreski/lp/internal/lanes/recipe"
)

func vectorKernels() []Kernel {
	if !cpu.X86.HasAVX2 {
		return nil
	}
	kernels := []Kernel{{
		Name: "avx2", programs: compiled,
		gather: func(rows []vector, records []recipe.Record, steps []Step) {
			gatherAVX2(&rows[0][0], &records[0][0], &steps[0][0][0], len(steps))
		},
		scatter: func(rows []vector, records []recipe.Record, steps []Step) {
			scatterAVX2(&rows[0][0], &records[0][0], &steps[0][0][0], len(steps))
		},
	}}
	// A case has too few strips for 32 lanes, so this name stands for the same code.
	if cpu.X86.HasAVX512F {
		kernels = append(kernels, kernels[0])
		kernels[1].Name = "avx512"
	}
	return kernels
}
