//go:build unix && !linux

package process

import (
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// openPipe opens a pipe that no other child can inherit.
func openPipe(ends []int) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := syscall.Pipe(ends); err != nil {
		return err
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	return nil
}

func groupAttributes(*int) *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func unread(int) int { return 0 }

func otherEndClosed(int) bool { return false }

// awaitInput waits until one of some descriptors can be read, and leaves those that can in the set.
func awaitInput(count int, set *unix.FdSet, wait time.Duration) {
	timeout := unix.NsecToTimeval(int64(wait))
	_, _ = unix.Select(count, set, nil, nil, &timeout)
}

func finalPeak(*syscall.Rusage) int64 { return 0 }
