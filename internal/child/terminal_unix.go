//go:build unix

package child

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// A Terminal runs one process after another with its output on a pseudo-terminal, so that
// it flushes as it would for a person. No call blocks for longer than it is told to.
//
// It works with bare descriptors, and keeps them from one process to the next: a quick
// player's whole game takes less time than os/exec and a new terminal would add.
type Terminal struct {
	ours, theirs  *os.File // the two sides of the pseudo-terminal
	output, slave int      // their descriptors
	messages      [2]int   // the pipe for standard error

	pid    int
	input  int // -1 once it is closed
	exit   int // becomes readable when the process ends; -1 if the system has no such thing
	ending *Ending
}

// OpenTerminal returns a terminal that must be closed.
func OpenTerminal() (t *Terminal, err error) {
	t = &Terminal{messages: [2]int{-1, -1}}
	if t.ours, t.theirs, err = pty.Open(); err != nil {
		return nil, err
	}
	t.output, t.slave = int(t.ours.Fd()), int(t.theirs.Fd())
	if _, err = term.MakeRaw(t.slave); err == nil {
		err = openPipe(t.messages[:])
	}
	if err == nil {
		err = errors.Join(unix.SetNonblock(t.output, true), unix.SetNonblock(t.messages[0], true))
	}
	if err == nil && max(t.output, t.messages[0]) >= unix.FD_SETSIZE {
		err = errors.New("too many files are open: use fewer --threads")
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Start starts a program. Its input is a pipe or, if typed is set, the terminal too.
func (t *Terminal) Start(l *Launcher, args []string, typed bool) (pid int, err error) {
	input := [2]int{t.slave, t.output}
	if !typed {
		if err := openPipe(input[:]); err != nil {
			return 0, err
		}
		defer closeAll(input[0])
		_, _ = unix.FcntlInt(uintptr(input[1]), unix.F_SETFL, unix.O_NONBLOCK)
	}
	t.input, t.exit, t.ending = input[1], -1, nil
	cmd, attributes := l.Command(args...), groupAttributes()
	signalExit(attributes, &t.exit)
	t.pid, err = syscall.ForkExec(cmd.Path, cmd.Args, &syscall.ProcAttr{
		Dir: cmd.Dir, Env: cmd.Env, Sys: attributes, Files: []uintptr{uintptr(input[0]), uintptr(t.slave), uintptr(t.messages[1])},
	})
	if err != nil {
		t.EndInput()
	}
	return t.pid, err
}

// Send writes to the input. What does not fit, or comes after the process has gone, is dropped.
func (t *Terminal) Send(text string) { _, _ = unix.Write(t.input, []byte(text)) }

// EndInput closes the input, if that is a pipe.
func (t *Terminal) EndInput() {
	if t.input != t.output {
		closeAll(t.input)
		t.input = -1
	}
}

// Receive waits for at most some time for the process to write or to end, and copies one
// buffer of its output and one of its standard error. It returns how many bytes there were.
func (t *Terminal) Receive(wait time.Duration, buffer []byte, output, messages io.Writer) (received int) {
	var ready unix.FdSet
	ready.Set(t.output)
	ready.Set(t.messages[0])
	last, signalled := max(t.output, t.messages[0]), t.exit >= 0 && t.exit < unix.FD_SETSIZE
	if signalled {
		ready.Set(t.exit)
		last = max(last, t.exit)
	}
	awaitInput(last+1, &ready, wait)
	if t.ending == nil && (!signalled || ready.IsSet(t.exit)) {
		t.reap(syscall.WNOHANG)
	}
	for i, fd := range [2]int{t.output, t.messages[0]} {
		if !ready.IsSet(fd) {
			continue
		}
		if n, _ := unix.Read(fd, buffer); n > 0 {
			_, _ = [2]io.Writer{output, messages}[i].Write(buffer[:n])
			received += n
		}
	}
	return received
}

func (t *Terminal) reap(options int) {
	var status syscall.WaitStatus
	var usage syscall.Rusage
	pid, err := syscall.Wait4(t.pid, &status, options, &usage)
	if pid == 0 || errors.Is(err, syscall.EINTR) {
		return
	}
	t.ending = &Ending{CPU: time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), Peak: peakOf(&usage)}
	if status.Signaled() {
		t.ending.Failure = "signal: " + status.Signal().String()
	} else if status.ExitStatus() != 0 {
		t.ending.Failure = fmt.Sprint("exit status ", status.ExitStatus())
	}
}

// Ending returns how the process has ended, or nil if Receive has not seen it end.
func (t *Terminal) Ending() *Ending { return t.ending }

// Kill ends the process with its group, and waits for it. Some of its output may be left to receive.
func (t *Terminal) Kill() *Ending {
	Group{t.pid}.Kill()
	for t.ending == nil {
		t.reap(0)
	}
	t.EndInput()
	closeAll(t.exit)
	t.exit = -1
	return t.ending
}

// Close frees the terminal.
func (t *Terminal) Close() {
	_, _ = t.ours.Close(), t.theirs.Close()
	closeAll(t.messages[:]...)
}

func closeAll(descriptors ...int) {
	for _, fd := range descriptors {
		if fd >= 0 {
			_ = unix.Close(fd)
		}
	}
}
