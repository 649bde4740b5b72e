// Package kernel chooses the vector instructions that the lab's inner loops use.
package kernel

import "golang.org/x/sys/cpu"

// The kernels.
const (
	Portable = "portable"
	AVX2     = "avx2"
)

// Name returns the kernel for this machine.
func Name() string {
	if assembly && cpu.X86.HasAVX2 {
		return AVX2
	}
	return Portable
}
