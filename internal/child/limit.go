package child

import (
	"fmt"
	"sync"
	"time"
)

// mostProcesses is the most that a program with a limit on memory may have at once.
const mostProcesses = 64

// A Meter looks at the memory of a process and its descendants a hundred times a second.
// It counts what is resident: runtimes such as Java's reserve far more than they use, so
// they cannot start under a limit on their address space. It sees nothing except on Linux.
type Meter struct {
	mu    sync.Mutex
	timer *time.Timer // nil once it is stopped
}

// Limit calls exceeded if a process and its descendants take more than some bytes, or
// are too many. A limit of 0 is none.
func Limit(pid int, bytes int64, exceeded func(error)) *Meter {
	const interval = 10 * time.Millisecond
	m := new(Meter)
	if bytes == 0 {
		return m
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.timer = time.AfterFunc(interval, func() {
		resident, processes := memoryOf(pid)
		m.mu.Lock()
		defer m.mu.Unlock()
		switch {
		case m.timer == nil:
		case resident > bytes:
			exceeded(fmt.Errorf("it takes more than the limit of %d MiB of memory", bytes>>20))
		case processes > mostProcesses:
			exceeded(fmt.Errorf("it runs more than the limit of %d processes", mostProcesses))
		default:
			m.timer.Reset(interval)
		}
	})
	return m
}

// Stop ends the measuring. Once it has returned, exceeded is not called.
func (m *Meter) Stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.timer != nil {
		m.timer.Stop()
		m.timer = nil
	}
}
