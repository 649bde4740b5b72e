package program

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// A watcher tells what a process is doing, from the system calls that its threads are in.
type watcher struct {
	pid    int
	reader int // the open file in /proc of the thread that is expected to read, or -1
}

// watch returns a watcher for a child that has not been waited for. It must be closed.
func watch(pid int) *watcher {
	w := &watcher{pid: pid, reader: -1}
	w.expect("/proc/" + strconv.Itoa(pid) + "/")
	return w
}

func (w *watcher) expect(thread string) {
	w.close()
	w.reader, _ = unix.Open(thread+"syscall", unix.O_RDONLY|unix.O_CLOEXEC, 0)
}

func (w *watcher) close() { closeDescriptor(&w.reader) }

// expected is the quick look, at the thread that read the input before, or else the first.
func (w *watcher) expected() Activity {
	var line [32]byte
	if n, _ := unix.Pread(w.reader, line[:], 0); n > 0 {
		return activityOf(line[:n])
	}
	return Unknown
}

// activity is the thorough look, at every thread of every descendant.
func (w *watcher) activity() Activity {
	pids, threads, reader := family(w.pid), 0, ""
	for i, pid := range pids {
		busy, reads := false, false
		for _, thread := range threadsOf(pid) {
			line, err := os.ReadFile(thread + "syscall")
			if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) && i+threads == 0 {
				return Unknown
			}
			threads++
			activity := activityOf(line)
			busy = busy || activity == Busy
			if activity == Reading {
				reader, reads = thread, true
			}
		}
		// A runtime has threads of its own that are busy while the program reads.
		if busy && !reads {
			return Busy
		}
		// Only the youngest process can stand for all: an earlier one may be the start of a pipeline.
		if reads && i == len(pids)-1 {
			w.expect(reader)
		}
	}
	switch {
	case reader == "":
		return Idle
	case threads == 1:
		return Stuck
	}
	return Reading
}

// activityOf reads a thread's line: "running", or the number of its system call and the arguments.
func activityOf(line []byte) Activity {
	number, args, _ := bytes.Cut(line, []byte(" "))
	call, err := strconv.Atoi(string(number))
	switch {
	case err != nil, call < 0, call == unix.SYS_NANOSLEEP, call == unix.SYS_CLOCK_NANOSLEEP,
		call == unix.SYS_WRITE, call == unix.SYS_WRITEV, call == unix.SYS_EXECVE:
		return Busy
	case (call == unix.SYS_READ || call == unix.SYS_READV) && bytes.HasPrefix(args, []byte("0x0 ")):
		return Reading
	}
	return Idle
}
