package process

import (
	"fmt"
	"io"
	"time"
)

// A Process is one run of a program, with all that it starts. None of its methods blocks for
// longer than it is told to, and only one goroutine may call them at a time.
type Process struct {
	*connection
	forking
	launcher *Launcher
	wiring   Wiring
	watcher  *watcher
	checked  time.Time // when its memory was last looked at
	sampled  Usage
	final    *Ending // set by End, since its connection may then serve another process
}

// Usage is what a process and its descendants have taken.
type Usage struct {
	CPU  time.Duration
	Peak int64 // resident bytes, or 0 if they are not known
}

// An Ending says how a process ended.
type Ending struct {
	Failure  string // as in "exit status 1"; "" if it succeeded
	ExitCode int    // if it has exited
	Signaled bool   // a signal has ended it
	Usage
	Confined bool // it is a copy, and was ended before it could change a file or reach another process
}

// Ending returns how the process has ended, or nil if Receive has not seen it end.
func (p *Process) Ending() *Ending {
	if p.final != nil {
		return p.final
	}
	return p.ending
}

// OutputClosed reports whether Receive has come to the end of the output. A terminal has no end.
func (p *Process) OutputClosed() bool { return p.outputClosed }

const (
	maxProcesses  = 64                    // that a program with a limit on memory may have at once
	checkInterval = 10 * time.Millisecond // between looks at its memory
)

// Receive waits for at most some time for the process to write or to end, and copies one buffer of
// its output and one of its standard error. It returns how many bytes there were.
//
// It returns an error if the process is past its limits. Those count what is resident: runtimes such
// as Java's reserve far more than they use, so they cannot start under a limit on their address space.
func (p *Process) Receive(wait time.Duration, output, messages io.Writer) (received int, err error) {
	received = p.receive(min(wait, checkInterval), output, messages)
	limit := p.launcher.Memory
	if limit == 0 || p.ending != nil || time.Since(p.checked) < checkInterval {
		return received, nil
	}
	p.checked = time.Now()
	switch resident, processes := memoryOf(p.pid, limit); {
	case resident > limit:
		err = fmt.Errorf("it takes more than the limit of %d MiB of memory", limit>>20)
	case processes > maxProcesses:
		err = fmt.Errorf("it runs more than the limit of %d processes", maxProcesses)
	}
	return received, err
}

// SamplePeak looks at the peak memory of the process and its descendants, which is lost when they end.
func (p *Process) SamplePeak() {
	if p.ending == nil {
		p.sampled.Peak = max(p.sampled.Peak, peakOf(p.pid))
	}
}

// SampleCPU looks at their CPU time. What the system reports when a process ends leaves out the
// descendants that it did not wait for.
func (p *Process) SampleCPU() {
	if p.ending == nil {
		p.sampled.CPU = cpuOf(p.pid)
	}
}

// CPU returns the CPU time so far of a process that has not been waited for, and of its descendants.
func (p *Process) CPU() time.Duration { return cpuOf(p.pid) }

// End kills the process with its group, and copies the rest of what it wrote. If the run was sound,
// its terminal may serve another. Only Ending may be called afterwards.
func (p *Process) End(sound bool, output, messages io.Writer) Usage {
	p.launcher.Monitor.account(p.pid)
	p.discard()
	if p.original != nil {
		p.endCopy()
	} else {
		p.kill()
	}
	p.final = p.ending
	p.watcher.close()
	usage := Usage{max(p.sampled.CPU, p.ending.CPU), max(p.sampled.Peak, p.ending.Peak)}
	empty := false
	for tries := 0; tries < 32 && !empty; tries++ {
		empty = p.receive(0, output, messages) == 0
	}
	if p.original == nil {
		p.launcher.release(p.connection, sound && empty && p.wiring == Terminal)
	}
	return usage
}
