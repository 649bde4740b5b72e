// Package affinity pins a thread to a core.
package affinity

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// Pin ties the calling goroutine, and all processes that it starts, to the i-th of the cores if there
// are exactly so many. A player and the lab take turns, and handing a turn over is much quicker within one core.
//
// The goroutine must call release before it ends. Otherwise its thread would end with it, and so would every
// program that was ever started from that thread.
func Pin(i, cores int) (release func()) {
	runtime.LockOSThread()
	var allowed, one unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil || allowed.Count() != cores {
		return runtime.UnlockOSThread
	}
	for core := 0; one.Count() == 0; core++ {
		if allowed.IsSet(core) {
			if i == 0 {
				one.Set(core)
			}
			i--
		}
	}
	_ = unix.SchedSetaffinity(0, &one) // without it all is only slower
	return func() {
		_ = unix.SchedSetaffinity(0, &allowed)
		runtime.UnlockOSThread()
	}
}
