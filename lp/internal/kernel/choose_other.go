//go:build !amd64

package kernel

func vectorKernels() []Kernel { return nil }

func larger(a, b float32) float32 { return max(a, b) }

func clamp(a float32) float32 { return max(min(a, 0.25), -0.25) }
