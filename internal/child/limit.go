package child

import (
	"fmt"
	"sync"
	"time"
)

// mostProcesses is the most that a program with a limit on memory may have at once.
const mostProcesses = 64

// CheckInterval is how often the limits should be checked.
const CheckInterval = 10 * time.Millisecond

// Check returns an error if a process and its descendants take more than some bytes, or
// are too many. It counts what is resident: runtimes such as Java's reserve far more than
// they use, so they cannot start under a limit on their address space. It sees nothing
// except on Linux.
func Check(pid int, bytes int64) error {
	switch resident, processes := memoryOf(pid); {
	case resident > bytes:
		return fmt.Errorf("it takes more than the limit of %d MiB of memory", bytes>>20)
	case processes > mostProcesses:
		return fmt.Errorf("it runs more than the limit of %d processes", mostProcesses)
	}
	return nil
}

// Limit checks a process in the background until stop is called, and calls exceeded if
// Check fails. A limit of 0 is none.
func Limit(pid int, bytes int64, exceeded func(error)) (stop func()) {
	stopped := make(chan struct{})
	var checker sync.WaitGroup
	checker.Go(func() {
		for bytes > 0 {
			select {
			case <-stopped:
				return
			case <-time.After(CheckInterval):
			}
			if err := Check(pid, bytes); err != nil {
				exceeded(err)
				return
			}
		}
	})
	return func() {
		close(stopped)
		checker.Wait()
	}
}
