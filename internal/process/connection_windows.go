package process

import (
	"errors"
	"io"
	"os/exec"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A connection is what a process reads and writes. Pipes cannot be polled here, so goroutines
// carry their text through channels.
type connection struct {
	job              windows.Handle // its processes end when it is closed, even by the death of the lab
	input            chan string
	output, messages channelWriter
	ended            chan *Ending // once all its output has been received

	pid          int
	outputClosed bool
	ending       *Ending
}

type channelWriter chan string

// Write implements io.Writer.
func (w channelWriter) Write(data []byte) (int, error) {
	w <- string(data)
	return len(data), nil
}

func openConnection(wiring Wiring) (*connection, error) {
	if wiring >= Terminal {
		return nil, errors.New("players need a Unix terminal: run the lab under WSL, or use --bot or --function")
	}
	job, err := windows.CreateJobObject(nil, nil)
	return &connection{job: job, output: make(channelWriter), messages: make(channelWriter)}, err
}

// start starts a command in the job.
func (c *connection) start(cmd *exec.Cmd, wiring Wiring) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, limitErr := windows.SetInformationJobObject(c.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	cmd.Stdout = c.output
	cmd.Stderr = c.messages
	cmd.WaitDelay = time.Second
	if wiring == OnePipe {
		cmd.Stderr = c.output
	}
	stdin, err := cmd.StdinPipe()
	err = errors.Join(limitErr, err)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	// This fails only if the process has ended already.
	_ = cmd.Process.WithHandle(func(h uintptr) { _ = windows.AssignProcessToJobObject(c.job, windows.Handle(h)) })
	c.pid = cmd.Process.Pid
	c.input = make(chan string, 64)
	c.ended = make(chan *Ending, 1)
	go feed(stdin, c.input)
	go func() { c.ended <- await(cmd) }()
	return nil
}

func feed(stdin io.WriteCloser, input chan string) {
	for text := range input {
		_, _ = io.WriteString(stdin, text)
	}
	_ = stdin.Close()
}

func await(cmd *exec.Cmd) *Ending {
	_ = cmd.Wait() // its state says how it ended
	state := cmd.ProcessState
	ending := &Ending{Usage: Usage{CPU: state.UserTime() + state.SystemTime()}}
	if !state.Success() {
		ending.Failure = state.String()
		ending.ExitCode = state.ExitCode()
	}
	return ending
}

// Send writes to the input. What does not fit is dropped.
func (c *connection) Send(text string) {
	select {
	case c.input <- text:
	default:
	}
}

// EndInput closes the input.
func (c *connection) EndInput() {
	if c.input != nil {
		close(c.input)
		c.input = nil
	}
}

// Unread cannot tell here.
func (*connection) Unread() bool { return false }

// InputRefused cannot tell here.
func (*connection) InputRefused() bool { return false }

func (c *connection) receive(wait time.Duration, output, messages io.Writer) (received int) {
	select {
	case text := <-c.output:
		received, _ = io.WriteString(output, text)
	case text := <-c.messages:
		received, _ = io.WriteString(messages, text)
	case c.ending = <-c.ended:
		c.outputClosed = true
	case <-time.After(wait):
	}
	return received
}

// kill ends the job, and waits for the process. What it has yet to say is lost.
func (c *connection) kill() {
	_ = windows.TerminateJobObject(c.job, 1)
	c.EndInput()
	for c.ending == nil {
		c.receive(time.Second, io.Discard, io.Discard)
	}
}

func (c *connection) close() { _ = windows.CloseHandle(c.job) }

// limitStack does nothing here, where each program has its own limit built in.
func limitStack() {}
