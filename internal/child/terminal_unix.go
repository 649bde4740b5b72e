//go:build unix

package child

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// A Terminal is the lab's end of the streams of a process whose output goes to a
// pseudo-terminal, so that it flushes as it would for a person. No call blocks for
// longer than it is told to.
type Terminal struct {
	input, output, messages *os.File
	outputFd, messagesFd    int // -1 once the process has closed its end
}

// StartOnTerminal starts a command with its output on a new terminal. Its input is a pipe
// or, if typed is set, the terminal too.
func StartOnTerminal(cmd *exec.Cmd, typed bool) (t *Terminal, group Group, err error) {
	t = new(Terminal)
	var theirInput, theirOutput, theirMessages *os.File
	defer func() { closeAll(theirInput, theirOutput, theirMessages) }()
	if t.output, theirOutput, err = pty.Open(); err == nil {
		_, err = term.MakeRaw(int(theirOutput.Fd()))
	}
	if err == nil {
		t.messages, theirMessages, err = blockingPipe()
	}
	t.input, cmd.Stdin = t.output, theirOutput
	if err == nil && !typed {
		theirInput, t.input, err = blockingPipe()
		cmd.Stdin = theirInput
	}
	if err == nil {
		t.outputFd, t.messagesFd = int(t.output.Fd()), int(t.messages.Fd())
		err = errors.Join(unix.SetNonblock(int(t.input.Fd()), true), unix.SetNonblock(t.outputFd, true), unix.SetNonblock(t.messagesFd, true))
	}
	if err == nil && max(t.outputFd, t.messagesFd) >= unix.FD_SETSIZE {
		err = errors.New("too many files are open: use fewer --threads")
	}
	if err == nil {
		cmd.Stdout, cmd.Stderr = theirOutput, theirMessages
		group, err = Start(cmd)
	}
	if err != nil {
		t.Close()
	}
	return t, group, err
}

// Send writes to the input. What does not fit, or comes after the process has gone, is dropped.
func (t *Terminal) Send(text string) {
	if conn, err := t.input.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { _, _ = unix.Write(int(fd), []byte(text)) })
	}
}

// EndInput closes the input, if that is a pipe.
func (t *Terminal) EndInput() {
	if t.input != t.output {
		closeAll(t.input)
	}
}

// Receive waits for at most some time for the process to write, and copies one buffer of
// its output and one of its standard error. It returns how many bytes of each there were.
func (t *Terminal) Receive(wait time.Duration, buffer []byte, output, messages io.Writer) (printed, complained int) {
	var ready unix.FdSet
	for _, fd := range []int{t.outputFd, t.messagesFd} {
		if fd >= 0 {
			ready.Set(fd)
		}
	}
	timeout := unix.NsecToTimeval(int64(wait))
	_, _ = unix.Select(max(t.outputFd, t.messagesFd)+1, &ready, nil, nil, &timeout) // after an error both are tried
	take := func(fd *int, to io.Writer) int {
		if *fd < 0 || !ready.IsSet(*fd) {
			return 0
		}
		n, err := unix.Read(*fd, buffer)
		if n <= 0 {
			if !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR) {
				*fd = -1
			}
			return 0
		}
		_, _ = to.Write(buffer[:n])
		return n
	}
	return take(&t.outputFd, output), take(&t.messagesFd, messages)
}

// Closed reports whether the process has closed its output, and all of it has been received.
func (t *Terminal) Closed() bool { return t.outputFd < 0 }

// Close frees the terminal.
func (t *Terminal) Close() { closeAll(t.input, t.output, t.messages) }

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // it may be nil, or closed already
	}
}

// blockingPipe is os.Pipe for files that Go's poller need not know of.
func blockingPipe() (r, w *os.File, err error) {
	var ends [2]int
	if err := openPipe(ends[:]); err != nil {
		return nil, nil, err
	}
	return os.NewFile(uintptr(ends[0]), "pipe"), os.NewFile(uintptr(ends[1]), "pipe"), nil
}
