package process

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// This file has all that copying a process must know of the CPU.

// CanFork says whether [Process.Fork] can work on this system.
const CanFork = true

// registers are those of a stopped thread.
type registers struct {
	general unix.PtraceRegs
	vectors []byte
}

func readRegisters(thread int) (r registers, err error) {
	if err := unix.PtraceGetRegs(thread, &r.general); err != nil {
		return r, err
	}
	const codeSegment64 = 0x33
	if r.general.Cs != codeSegment64 {
		return r, errors.New("it is no 64-bit program")
	}
	var buffer [16 << 10]byte
	used := unix.Iovec{Base: &buffer[0], Len: uint64(len(buffer))}
	err = ptrace(unix.PTRACE_GETREGSET, thread, unix.NT_X86_XSTATE, unsafe.Pointer(&used))
	r.vectors = slices.Clone(buffer[:used.Len])
	return r, err
}

func (r *registers) write(thread int) error {
	vectors := unix.Iovec{Base: &r.vectors[0], Len: uint64(len(r.vectors))}
	return cmp.Or(unix.PtraceSetRegs(thread, &r.general),
		ptrace(unix.PTRACE_SETREGSET, thread, unix.NT_X86_XSTATE, unsafe.Pointer(&vectors)))
}

// rewind makes a thread that was stopped in a system call make the call again. It returns the address of
// the instruction that makes such calls, or 0 if the thread was in none.
func (r *registers) rewind() (instruction uint64) {
	const firstRestart, lastRestart = 512, 516 // the kernel's own results for a call that is to be repeated
	g := &r.general
	call, result := int64(g.Orig_rax), -int64(g.Rax)
	if call < 0 || call == unix.SYS_RT_SIGRETURN {
		return 0
	}
	g.Orig_rax, instruction = math.MaxUint64, g.Rip-2
	switch {
	case result < firstRestart || result > lastRestart:
	case call == unix.SYS_RESTART_SYSCALL: // the kernel's record of what it stands for is not copied
		interrupted := -int64(unix.EINTR)
		g.Rax = uint64(interrupted)
	default:
		g.Rax, g.Rip = uint64(call), instruction
	}
	return instruction
}

// storage returns the address of the thread's own variables, which tells it from the others.
func (r *registers) storage() uint64 { return r.general.Fs_base }

// prepareCall sets a thread up to make a system call with the given instruction.
func (r *registers) prepareCall(thread int, instruction, number uint64, args [6]uint64) error {
	g := r.general
	g.Rip, g.Rax = instruction, number
	g.Rdi = args[0]
	g.Rsi = args[1]
	g.Rdx = args[2]
	g.R10 = args[3]
	g.R8 = args[4]
	g.R9 = args[5]
	return unix.PtraceSetRegs(thread, &g)
}

func resultOfCall(thread int) (int64, error) {
	var g unix.PtraceRegs
	err := unix.PtraceGetRegs(thread, &g)
	return int64(g.Rax), err
}

// cloneArguments orders those of clone. The kernel clears the given word when the new thread ends.
func cloneArguments(flags, clearAtEnd uint64) []uint64 {
	return []uint64{flags | unix.CLONE_CHILD_CLEARTID, 0, 0, clearAtEnd}
}
