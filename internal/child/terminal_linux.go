package child

import (
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

func openPipe(ends []int) error { return unix.Pipe2(ends, unix.O_CLOEXEC) }

func signalExit(attributes *syscall.SysProcAttr, descriptor *int) { attributes.PidFD = descriptor }

// awaitInput waits until one of some descriptors can be read, and leaves those that can in
// the set. After an error all stay in it.
func awaitInput(count int, set *unix.FdSet, wait time.Duration) {
	timeout := unix.NsecToTimespec(int64(wait))
	if wait > 3*time.Millisecond {
		_, _ = unix.Pselect(count, set, nil, nil, &timeout, nil)
		return
	}
	// Go's scheduler is not told of a short wait: handing the core over would take longer.
	_, _, _ = unix.RawSyscall6(unix.SYS_PSELECT6, uintptr(count), uintptr(unsafe.Pointer(set)), 0, 0, uintptr(unsafe.Pointer(&timeout)), 0)
}

// KeepToCore ties the calling goroutine, for the rest of its life, and all processes that
// it starts to the i-th of the cores, if there are exactly so many. A player and the lab
// take turns, and handing a turn over is much quicker within one core.
func KeepToCore(i, cores int) {
	runtime.LockOSThread()
	var allowed, one unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil || allowed.Count() != cores {
		return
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
}
