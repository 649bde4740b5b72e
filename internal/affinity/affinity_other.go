//go:build !linux

// Package affinity pins a thread to a core.
package affinity

// Pin does nothing here.
func Pin(int, int) (release func()) { return func() {} }
