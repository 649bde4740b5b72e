package process

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

func openPipe(ends []int) error { return unix.Pipe2(ends, unix.O_CLOEXEC) }

// groupAttributes ask for a group, and for a descriptor that tells of the process's end. Its death
// signal covers the one end that the lab cannot clean up after: kill -9.
func groupAttributes(exit *int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL, PidFD: exit}
}

// unread returns the number of bytes waiting in a pipe, from either end.
func unread(pipe int) int {
	n, _ := unix.IoctlGetInt(pipe, unix.TIOCINQ)
	return n
}

func otherEndClosed(pipe int) bool {
	events := []unix.PollFd{{Fd: int32(pipe)}}
	_, _ = unix.Poll(events, 0)
	return events[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
}

// finalPeak returns the peak of a process that has ended, or 0. The system starts that figure
// at the peak of the lab itself, so it tells something only above that.
func finalPeak(usage *syscall.Rusage) int64 {
	var own syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil || usage.Maxrss <= own.Maxrss+1<<12 {
		return 0
	}
	return int64(usage.Maxrss) << 10 //nolint:unconvert // it is an int32 on some systems
}

// awaitInput waits until one of some descriptors can be read, and leaves those that can in
// the set. After an error all stay in it.
func awaitInput(count int, set *unix.FdSet, wait time.Duration) {
	timeout := unix.NsecToTimespec(int64(wait))
	if wait > 3*time.Millisecond {
		_, _ = unix.Pselect(count, set, nil, nil, &timeout, nil)
		return
	}
	// Go's scheduler is not told of a short wait: handing the core over would take longer.
	_, _, _ = unix.RawSyscall6(unix.SYS_PSELECT6, uintptr(count), uintptr(unsafe.Pointer(set)), 0, 0,
		uintptr(unsafe.Pointer(&timeout)), 0)
}
