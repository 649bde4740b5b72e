package process

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A frozen is a process whose threads are all stopped by ptrace, so that it can be made to call the system.
// Only the thread of the lab that froze it may touch it.
//
// Its methods do nothing once one of them has failed, so the error is checked only at the end.
type frozen struct {
	threads     []thread // the first leads the process
	instruction uint64   // that makes a system call
	err         error
}

type thread struct {
	id int
	registers
	blocked uint64 // signals
}

var errGone = errors.New("it ended while it was being copied")

func ptrace(request, thread int, address uintptr, data unsafe.Pointer) error {
	_, _, errno := unix.RawSyscall6(unix.SYS_PTRACE, uintptr(request), uintptr(thread), address, uintptr(data), 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}

// A traced process ends with the lab, and says so before it ends.
const traceOptions = unix.PTRACE_O_TRACESYSGOOD | unix.PTRACE_O_EXITKILL | unix.PTRACE_O_TRACEEXIT

func freeze(pid int) *frozen {
	runtime.LockOSThread()
	f, seen := new(frozen), map[int]bool{}
	// A thread that is still running may start another.
	for ids := []int{pid}; len(ids) > 0 && f.err == nil; {
		for _, id := range ids {
			seen[id] = true
			if err := f.stop(id); id == pid || !errors.Is(err, errGone) {
				f.fail(err)
			}
		}
		ids = slices.DeleteFunc(threadIDs(pid), func(id int) bool { return seen[id] })
	}
	if f.instruction == 0 {
		f.fail(errors.New("it does not wait for input"))
	}
	f.fail(unix.PtraceSetOptions(pid, traceOptions|unix.PTRACE_O_TRACECLONE))
	return f
}

func (f *frozen) fail(err error) { f.err = cmp.Or(f.err, err) }

// stop stops a thread, and keeps its state.
func (f *frozen) stop(id int) (err error) {
	_, _, errno := unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_SEIZE, uintptr(id), 0, traceOptions, 0, 0)
	if errno != 0 {
		if errno == unix.ESRCH || len(f.threads) > 0 { // one that is ending refuses too
			return errGone
		}
		return fmt.Errorf("ptrace is refused here (%w)", errno)
	}
	for signal := unix.Signal(0); ; {
		_ = unix.PtraceInterrupt(id) // if the thread has gone, the wait says so
		if signal != 0 {
			_ = unix.PtraceCont(id, int(signal))
		}
		status, err := awaitStop(id)
		if err != nil {
			_ = unix.PtraceDetach(id)
			return err
		}
		if status>>16 == unix.PTRACE_EVENT_STOP {
			break
		}
		signal = status.StopSignal()
	}
	t, all := thread{id: id}, uint64(math.MaxUint64)
	t.registers, err = readRegisters(id)
	if err == nil {
		f.instruction = cmp.Or(t.rewind(), f.instruction)
		// No signal may come while it makes calls for the lab.
		err = cmp.Or(ptrace(unix.PTRACE_GETSIGMASK, id, 8, unsafe.Pointer(&t.blocked)),
			ptrace(unix.PTRACE_SETSIGMASK, id, 8, unsafe.Pointer(&all)))
	}
	f.threads = append(f.threads, t)
	return err
}

func waitFor(id int) (status unix.WaitStatus, err error) {
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		_, err = unix.Wait4(id, &status, unix.WALL, nil)
	}
	return status, err
}

func awaitStop(id int) (unix.WaitStatus, error) {
	status, err := waitFor(id)
	if err != nil || !status.Stopped() || status>>16 == unix.PTRACE_EVENT_EXIT {
		return status, errGone
	}
	return status, nil
}

// try has a thread make a system call. It returns the result, and the id of any process or thread that this made.
func (f *frozen) try(t *thread, number uint64, args ...uint64) (result int64, made int) {
	var all [6]uint64
	copy(all[:], args)
	if f.err == nil {
		f.fail(t.prepareCall(t.id, f.instruction, number, all))
	}
	for stops := 0; stops < 2 && f.err == nil; { // as the call begins, and as it ends
		var status unix.WaitStatus
		f.err = unix.PtraceSyscall(t.id, 0)
		if f.err == nil {
			status, f.err = awaitStop(t.id)
		}
		switch {
		case status.StopSignal() == unix.SIGTRAP|0x80:
			stops++
		case status>>16 == unix.PTRACE_EVENT_CLONE:
			id, _ := unix.PtraceGetEventMsg(t.id)
			made = int(id)
			_, f.err = awaitStop(made)
		case status>>16 == 0 && status.StopSignal() != unix.SIGSTOP:
			f.fail(errors.New("it cannot be made to call the system"))
		}
	}
	if f.err == nil {
		result, f.err = resultOfCall(t.id)
	}
	return result, made
}

// call is try for the first thread, and for a call that must succeed.
func (f *frozen) call(number uint64, args ...uint64) (result uint64, made int) {
	if f.err != nil {
		return 0, 0
	}
	signed, made := f.try(&f.threads[0], number, args...)
	if signed < 0 {
		f.fail(fmt.Errorf("the system call %d, which copying needs, fails: %w", number, unix.Errno(-signed)))
	}
	return uint64(signed), made
}

// poke writes a value into the process's memory.
func (f *frozen) poke(address uint64, value any) {
	if data, _ := binary.Append(nil, binary.NativeEndian, value); f.err == nil {
		_, f.err = unix.PtracePokeData(f.threads[0].id, uintptr(address), data)
	}
}

// thaw lets the process go on from its kept state. After an error it ends the process instead.
func (f *frozen) thaw() error {
	defer runtime.UnlockOSThread()
	for i := 0; i < len(f.threads) && f.err == nil; i++ {
		t := &f.threads[i]
		f.err = cmp.Or(t.write(t.id), ptrace(unix.PTRACE_SETSIGMASK, t.id, 8, unsafe.Pointer(&t.blocked)))
	}
	if f.err != nil && len(f.threads) > 0 {
		_ = unix.Kill(f.threads[0].id, unix.SIGKILL)
	}
	// The first thread is the last to be let go, since it cannot end before the others have.
	for _, t := range slices.Backward(f.threads) {
		for unix.PtraceDetach(t.id) != nil { // it is on its way to its end
			if status, err := waitFor(t.id); err != nil || !status.Stopped() {
				break
			}
		}
	}
	return f.err
}
