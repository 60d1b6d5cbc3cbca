package kernel

import "golang.org/x/sys/cpu"

func vectorKernels() []Kernel {
	var kernels []Kernel
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		kernels = append(kernels, Kernel{
			Name: "avx512", Lanes: 16,
			Touching: Walks{longest5TAVX512, smooth5TAVX512, retrace5TAVX512},
			Disjoint: Walks{longest5DAVX512, smooth5DAVX512, retrace5DAVX512},
			Straight: Moves{gather11AVX512, scatter11AVX512},
			Diagonal: Moves{gather8AVX512, scatter8AVX512},
			Update:   [9]Update{2: update2AVX512, 4: update4AVX512, 5: update5AVX512, 8: update8AVX512},
		})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		kernels = append(kernels, Kernel{
			Name: "avx2", Lanes: 8,
			Touching: Walks{longest5TAVX2, smooth5TAVX2, retrace5TAVX2},
			Disjoint: Walks{longest5DAVX2, smooth5DAVX2, retrace5DAVX2},
			Straight: Moves{gather11AVX2, scatter11AVX2},
			Diagonal: Moves{gather8AVX2, scatter8AVX2},
			Update:   [9]Update{2: update2AVX2, 4: update4AVX2, 5: update5AVX2, 8: update8AVX2},
		})
	}
	return kernels
}

// Go's min and max take several instructions here, for the sake of NaNs.

func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func clamp(a float32) float32 {
	if a > 0.25 {
		return 0.25
	}
	return larger(a, -0.25)
}
