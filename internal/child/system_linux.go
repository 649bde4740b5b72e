package child

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// dieWithParent covers the one end that the lab cannot clean up after: kill -9.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }

// killMarked kills the processes that carry a mark in their environment, unless they
// belong to one of the spared processes, by descent or by group.
func killMarked(mark string, spared []int) {
	for killed, round := true, 0; killed && round < 20; round++ { // they may be multiplying
		killed = false
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			pid, err := strconv.Atoi(entry.Name())
			if err != nil {
				continue
			}
			if environment, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(environment, []byte(mark+"\x00")) && !belongsTo(pid, spared) {
				killed = syscall.Kill(pid, syscall.SIGKILL) == nil || killed
			}
		}
	}
}

func belongsTo(pid int, leaders []int) bool {
	group, _ := syscall.Getpgid(pid)
	return slices.ContainsFunc(leaders, func(leader int) bool { return leader == group || slices.Contains(family(leader), pid) })
}

// Unread returns the number of bytes waiting in a pipe, from either end.
func Unread(pipe *os.File) (n int) {
	if conn, err := pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { n, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) })
	}
	return n
}

// threadsOf returns the folders in /proc of the threads of a process.
func threadsOf(pid int) (folders []string) {
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, entry := range entries {
		folders = append(folders, fmt.Sprintf("/proc/%d/task/%s/", pid, entry.Name()))
	}
	return folders
}

// family returns a process and its descendants, parents first. It stops at twice the limit.
func family(pid int) []int {
	pids := []int{pid}
	for i := 0; i < len(pids) && len(pids) < 2*mostProcesses; i++ {
		for _, thread := range threadsOf(pids[i]) {
			children, _ := os.ReadFile(thread + "children")
			for field := range strings.FieldsSeq(string(children)) {
				child, _ := strconv.Atoi(field)
				pids = append(pids, child)
			}
		}
	}
	return pids
}

// memoryOf returns the resident bytes of a process and its descendants, and their number.
func memoryOf(pid int) (resident int64, processes int) {
	for _, member := range family(pid) {
		var size, pages int64
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", member))
		if _, err := fmt.Sscan(string(text), &size, &pages); err == nil && size > 0 {
			resident, processes = resident+pages*int64(os.Getpagesize()), processes+1
		}
	}
	return resident, processes
}

// Peak returns the sum of the most bytes that a live process and its descendants have had resident.
func Peak(pid int) (bytes int64) {
	for _, member := range family(pid) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", member))
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		var kibibytes int64
		_, _ = fmt.Sscan(rest, &kibibytes) // one that has ended has none
		bytes += kibibytes << 10
	}
	return bytes
}

// peakOf returns the peak of a process that has ended, or 0. The system starts that figure
// at the peak of the lab itself, so it tells something only above that.
func peakOf(usage *syscall.Rusage) int64 {
	var own syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil || usage.Maxrss <= own.Maxrss+1<<12 {
		return 0
	}
	return int64(usage.Maxrss) << 10 //nolint:unconvert // it is an int32 on some systems
}

// OtherEndClosed reports whether the other end of a pipe has been closed.
func OtherEndClosed(pipe *os.File) (closed bool) {
	if conn, err := pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) {
			events := []unix.PollFd{{Fd: int32(fd)}}
			_, _ = unix.Poll(events, 0)
			closed = events[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
		})
	}
	return closed
}

// CPUSoFar returns the CPU time of a live process and its descendants. What the system reports
// when a process ends leaves out those that it did not wait for.
func CPUSoFar(pid int) (cpu time.Duration) {
	const tick = 10 * time.Millisecond
	for _, member := range family(pid) {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", member))
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		var ticks [4]time.Duration // user and system time, and the same of the children that it has waited for
		if len(fields) > 14 {
			_, _ = fmt.Sscan(strings.Join(fields[11:15], " "), &ticks[0], &ticks[1], &ticks[2], &ticks[3])
		}
		var exact time.Duration // but only of the threads that are alive
		for _, thread := range threadsOf(member) {
			var ran time.Duration
			line, _ := os.ReadFile(thread + "schedstat")
			_, _ = fmt.Sscan(string(line), &ran)
			exact += ran
		}
		cpu += max(exact, (ticks[0]+ticks[1])*tick) + (ticks[2]+ticks[3])*tick
	}
	return cpu
}
