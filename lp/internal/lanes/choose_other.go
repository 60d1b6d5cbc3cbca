//go:build !amd64

package lanes

func vectorKernels() []Kernel { return nil }
