package program

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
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
	group, _ := syscall.Getpgid(pid)
	return slices.ContainsFunc(leaders, func(leader int) bool {
		return leader == group || slices.Contains(family(leader), pid)
	})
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

// peakOf returns the sum of the most bytes that a live process and its descendants have had resident.
func peakOf(pid int) (bytes int64) {
	for _, member := range family(pid) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", member))
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		var kibibytes int64
		_, _ = fmt.Sscan(rest, &kibibytes) // one that has ended has none
		bytes += kibibytes << 10
	}
	return bytes
}

// cpuOf returns the CPU time of a live process and its descendants.
func cpuOf(pid int) (cpu time.Duration) {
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
