package process

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Sandbox runs programs in bubblewrap. They have no network and see no other process.
// Of the files they see only the system's programs and libraries, and what is listed
// here. Their folder and /tmp are their own, and vanish with them.
type Sandbox struct {
	Readable []string
	Writable []string
	Hidden   []string // folders that stay unseen even if they lie within the system's

	// Copied, if set, is a folder of whose files each run gets its own copies, in its working folder.
	Copied string
	// Timed makes the program the sandbox's first process. Only then is its CPU time reported
	// when it ends, but abort() in it then looks like another crash.
	Timed bool

	bubblewrap string
	sized      bool // it can limit the size of a folder, as it can from version 0.7
}

// privateBytes is the size of each folder in which a sandboxed program can write.
const privateBytes = "268435456"

// NewSandbox returns a sandbox, once it has seen that a program can run in it.
func NewSandbox(ctx context.Context) (*Sandbox, error) {
	path, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("the sandbox needs bubblewrap, which runs on Linux only, and bwrap is not on PATH: " +
			"install the package bubblewrap")
	}
	help, _ := exec.CommandContext(ctx, path, "--help").CombinedOutput()
	s := &Sandbox{bubblewrap: path, sized: strings.Contains(string(help), "--size")}
	if output, err := Run(ctx, []string{"/bin/sh", "-c", ":"}, Options{Sandbox: s}, time.Minute); err != nil {
		return nil, fmt.Errorf("the sandbox needs bubblewrap, which does not work here (%w): %s\n%s",
			err, output, namespacesAdvice)
	}
	return s, nil
}

const namespacesAdvice = "It needs user namespaces, which containers and some systems turn off. From Ubuntu 24.04 on " +
	"AppArmor does that: give bwrap a profile, or set the sysctl kernel.apparmor_restrict_unprivileged_userns to 0"

// processes returns how many of its own a sandbox has above the program. It may be nil.
func (s *Sandbox) processes() int {
	switch {
	case s == nil:
		return 0
	case s.Timed:
		return 1
	}
	return 2
}

// With returns a sandbox in which more can be read and written. It returns nil for nil.
func (s *Sandbox) With(readable, writable []string) *Sandbox {
	if s == nil {
		return nil
	}
	more := *s
	more.Readable = slices.Concat(s.Readable, readable)
	more.Writable = slices.Concat(s.Writable, writable)
	return &more
}

// options returns the words between bwrap and a program that runs in a folder and reads some files.
func (s *Sandbox) options(dir string, files []string) ([]string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	options := strings.Fields("--unshare-all --die-with-parent --new-session --cap-drop ALL --proc /proc --dev /dev")
	if s.Timed {
		options = append(options, "--as-pid-1")
	}
	private := func(path string) {
		if s.sized {
			options = append(options, "--size", privateBytes)
		}
		options = append(options, "--tmpfs", path)
	}
	var shown []string
	bind := func(how string, paths []string) {
		for _, path := range paths {
			if !filepath.IsAbs(path) {
				path = filepath.Join(dir, path)
			}
			if s.Copied != "" && liesWithin(path, []string{dir}) {
				continue
			}
			if how == "--bind" || !liesWithin(path, shown) {
				options = append(options, how, path, path)
				shown = append(shown, path)
			}
		}
	}
	private("/tmp")
	private("/dev/shm")
	if dir != "/" {
		private(dir)
	}
	java, _ := filepath.Glob("/etc/java*")
	bind("--ro-bind-try",
		append(java, strings.Fields("/usr /bin /sbin /lib /lib32 /lib64 /nix/store /etc/alternatives "+
			"/etc/ld.so.cache /etc/localtime /etc/passwd /etc/group")...))
	bind("--ro-bind", files)
	for _, folder := range s.Hidden {
		if path, err := filepath.Abs(folder); err == nil && liesWithin(path, shown) {
			options = append(options, "--tmpfs", path, "--remount-ro", path)
		}
	}
	bind("--ro-bind", s.Readable)
	bind("--bind", s.Writable)
	var starter []string
	if s.Copied != "" {
		options = append(options, "--ro-bind", s.Copied, "/submitted")
		starter = []string{"/bin/sh", "-c", `cp -R /submitted/. . && exec "$0" "$@"`}
	}
	return slices.Concat(options, []string{"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", dir, "--"},
		starter), nil
}

func liesWithin(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
}
