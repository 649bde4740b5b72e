//go:build unix

package bot

import (
	"os/exec"
	"syscall"
)

// A family is a bot and all that it starts: a process group.
type family struct {
	group int
	mark  string // in the environment of every member
}

func startFamily(cmd *exec.Cmd, mark string) (family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return family{}, err
	}
	return family{cmd.Process.Pid, mark}, nil
}

func (f family) kill() {
	_ = syscall.Kill(-f.group, syscall.SIGKILL) // it fails if all have ended
	killMarked(f.mark)
}
