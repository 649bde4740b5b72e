package process

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// This file reads in /proc what a process and its descendants take.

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
			environment, _ := os.ReadFile("/proc/" + entry.Name() + "/environ")
			if bytes.Contains(environment, []byte(mark+"\x00")) && !belongsTo(pid, spared) {
				killed = syscall.Kill(pid, syscall.SIGKILL) == nil || killed
			}
		}
	}
}

func belongsTo(pid int, leaders []int) bool {
	if group, _ := syscall.Getpgid(pid); slices.Contains(leaders, group) {
		return true
	}
	for pid > 1 && !slices.Contains(leaders, pid) {
		pid, _ = strconv.Atoi(statOf(pid)[1]) // its parent
	}
	return pid > 1
}

// guardMarked starts a shell that outlives even a `kill -9` of the lab, and then does what killMarked does.
func guardMarked(mark string) (stop func()) {
	const script = `read -r nothing; for round in 1 2 3; do
		kill -9 $(grep -lsF -e "$0" /proc/[0-9]*/environ | cut -d/ -f3); done`
	cmd := exec.Command("/bin/sh", "-c", script, mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if _, err := cmd.StdinPipe(); err != nil || cmd.Start() != nil {
		return func() {} // the programs themselves still end with the lab
	}
	return func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
}

// readProc returns a file's text, or "" if its process has gone. It is several times as quick as os.ReadFile.
func readProc(path string) string {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer closeDescriptor(&fd)
	var text []byte
	for n := 1; n > 0; text = text[:len(text)+max(n, 0)] {
		text = slices.Grow(text, 512)
		n, _ = unix.Read(fd, text[len(text):cap(text)])
	}
	return string(text)
}

func namesIn(dir string) ([]string, error) {
	f, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return f.Readdirnames(0)
}

// statOf returns the fields of a process's status that follow its name. They are zeros if it has gone.
func statOf(pid int) []string {
	stat := cmp.Or(readProc(fmt.Sprintf("/proc/%d/stat", pid)), strings.Repeat(" 0", 50))
	return strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
}

func threadIDs(pid int) []int {
	names, _ := namesIn(fmt.Sprintf("/proc/%d/task", pid))
	return lists.Map(names, func(name string) int {
		id, _ := strconv.Atoi(name)
		return id
	})
}

func threadFile(pid, thread int, name string) string {
	return fmt.Sprintf("/proc/%d/task/%d/%s", pid, thread, name)
}

// numberAfter returns the number that follows a label in one of a process's files, or 0 if it has ended.
func numberAfter(label, file string, pid int) (n int64) {
	_, rest, _ := strings.Cut(readProc(fmt.Sprintf("/proc/%d/%s", pid, file)), label)
	_, _ = fmt.Sscan(rest, &n)
	return n
}

// bytesAfter adds up the sizes that follow a label in a file of each of some processes.
func bytesAfter(label, file string, pids ...int) (bytes int64) {
	for _, pid := range pids {
		bytes += numberAfter(label, file, pid) << 10
	}
	return bytes
}

// family returns a process and its descendants, parents first. It stops at twice the limit.
func family(pid int) []int {
	pids := []int{pid}
	for i := 0; i < len(pids) && len(pids) < 2*maxProcesses; i++ {
		for _, thread := range threadIDs(pids[i]) {
			for field := range strings.FieldsSeq(readProc(threadFile(pids[i], thread, "children"))) {
				child, _ := strconv.Atoi(field)
				pids = append(pids, child)
			}
		}
	}
	return pids
}

// memoryOf returns the resident bytes of a process and its descendants, and their number. If that seems to be
// past a limit, it takes the trouble to count only once the pages that they share.
func memoryOf(pid int, limit int64) (resident int64, processes int) {
	members := family(pid)
	for _, member := range members {
		if bytes := bytesAfter("VmRSS:", "status", member); bytes > 0 {
			resident, processes = resident+bytes, processes+1
		}
	}
	if resident > limit && processes > 1 {
		resident = bytesAfter("Pss:", "smaps_rollup", members...)
	}
	return resident, processes
}

// peakOf returns the sum of the most bytes that a live process and its descendants have had resident.
func peakOf(pid int) int64 { return bytesAfter("VmHWM:", "status", family(pid)...) }

// cpuOf returns the CPU time of a live process and its descendants.
func cpuOf(pid int) (cpu time.Duration) {
	const tick = 10 * time.Millisecond
	for _, member := range family(pid) {
		var user, system time.Duration // in ticks, of the children that it has waited for
		_, _ = fmt.Sscan(strings.Join(statOf(member)[13:15], " "), &user, &system)
		own, _ := ownCPU(member)
		cpu += own + (user+system)*tick
	}
	return cpu
}

// ownCPU returns the CPU time of all the threads that a process has had, or an error if it has gone.
func ownCPU(pid int) (time.Duration, error) {
	var spent unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|2), &spent) // as clock_getcpuclockid(3) names its clock
	return time.Duration(spent.Nano()), err
}
