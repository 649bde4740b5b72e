package process

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// This file tells from a held system call which file is used, and how.

// A fileCall says which of a call's arguments is a path, and what is done to it.
type fileCall struct {
	path   int
	at     bool // the argument before it is the folder that it starts from
	effect effect
}

type effect int

const (
	opens    effect = iota // with the flags in the next argument
	opensHow               // with the flags where the next argument points
	looks                  // at it, without opening it
	alters                 // the name, and not what it links to
	makes                  // a folder
)

var fileCalls = sync.OnceValue(func() map[int32]fileCall {
	calls := map[int32]fileCall{
		unix.SYS_OPENAT: {1, true, opens}, unix.SYS_OPENAT2: {1, true, opensHow}, unix.SYS_MKDIRAT: {1, true, makes},
		unix.SYS_UNLINKAT: {1, true, alters}, unix.SYS_RENAMEAT2: {3, true, alters},
		unix.SYS_STATX: {1, true, looks}, unix.SYS_FACCESSAT: {1, true, looks}, unix.SYS_FACCESSAT2: {1, true, looks},
	}
	switch runtime.GOARCH { // these have no names on the systems that lack them
	case "amd64":
		const open, rename, mkdir, unlink, renameat = 2, 82, 83, 87, 264
		calls[open], calls[mkdir] = fileCall{0, false, opens}, fileCall{0, false, makes}
		calls[unlink], calls[rename] = fileCall{0, false, alters}, fileCall{1, false, alters}
		calls[renameat] = calls[unix.SYS_RENAMEAT2]
		const stat, lstat, access, fstatat = 4, 6, 21, 262
		for _, call := range []int32{stat, lstat, access} {
			calls[call] = fileCall{0, false, looks}
		}
		calls[fstatat] = calls[unix.SYS_STATX]
	case "arm64":
		const renameat, fstatat = 38, 79
		calls[renameat], calls[fstatat] = calls[unix.SYS_RENAMEAT2], calls[unix.SYS_STATX]
	}
	return calls
})

// permits asks about the program that makes a call, and about the file that the call names.
func (m *Monitor) permits(call *heldCall) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	process := fmt.Sprint("/proc/", call.thread)
	var a Access
	a.By, _ = os.Readlink(process + "/exe")
	m.ask(a.By, a, true)
	c, namesFile := fileCalls()[call.number]
	if !namesFile {
		return true
	}
	memory, err := unix.Open(process+"/mem", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		if m.control(unix.SECCOMP_IOCTL_NOTIF_ID_VALID, unsafe.Pointer(&call.id)) { // so it is still there
			m.unseen = fmt.Errorf("%w (%s: %w)", ErrNoMonitor, process, err)
		}
		return true
	}
	defer closeDescriptor(&memory)
	var text [unix.PathMax]byte
	_, _ = unix.Pread(memory, text[:], int64(call.args[c.path])) // it stops where the memory ends
	name, _, _ := bytes.Cut(text[:], []byte{0})
	path, flags := string(name), call.args[c.path+1]
	if c.effect == opensHow {
		_, _ = unix.Pread(memory, (*[8]byte)(unsafe.Pointer(&flags))[:], int64(flags))
	}
	if !filepath.IsAbs(path) {
		start := "/cwd"
		if c.at && int32(call.args[c.path-1]) != unix.AT_FDCWD {
			start = fmt.Sprint("/fd/", int32(call.args[c.path-1]))
		}
		start, _ = os.Readlink(process + start)
		path = start + "/" + path
	}
	if c.effect == makes && unix.Access(path, unix.F_OK) == nil {
		return true // nothing will change
	}
	a.Looks = c.effect == looks
	a.Writes = c.effect >= alters || !a.Looks && flags&(unix.O_ACCMODE|unix.O_CREAT) != unix.O_RDONLY
	return m.ask(path, a, c.effect < alters)
}

// ask completes an access with its path, and returns whether it is allowed.
func (m *Monitor) ask(path string, a Access, follow bool) bool {
	if strings.HasPrefix(path, "/proc/") || strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/dev/shm/") {
		return true
	}
	if a.Writes {
		clear(m.paths) // a link may come or go
	}
	a.Path = m.paths[path]
	if info, err := os.Stat(path); a.Path == "" && follow && err == nil {
		if !info.Mode().IsRegular() {
			return true
		}
		a.Path, _ = filepath.EvalSymlinks(path)
		m.paths[path] = a.Path
	}
	if a.Path == "" && a.Writes {
		folder, name := filepath.Split(strings.TrimRight(path, "/"))
		if folder, err := filepath.EvalSymlinks(folder); err == nil {
			a.Path = filepath.Join(folder, name)
		}
	}
	return a.Path == "" || m.allow(a)
}

// ChangeTime returns when a file was last written or put in its place, which no tool can set.
func ChangeTime(path string) time.Time {
	var status unix.Stat_t
	_ = unix.Stat(path, &status) // one that has gone is never read again
	return time.Unix(status.Ctim.Unix())
}
