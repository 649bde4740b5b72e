//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// A Group is a process and all that it starts.
type Group struct{ id int }

func groupAttributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(attributes)
	return attributes
}

// Start starts a command in a group of its own.
func Start(cmd *exec.Cmd) (Group, error) {
	cmd.SysProcAttr = groupAttributes()
	if err := cmd.Start(); err != nil {
		return Group{}, err
	}
	return Group{cmd.Process.Pid}, nil
}

// Kill ends the group.
func (g Group) Kill() { _ = syscall.Kill(-g.id, syscall.SIGKILL) } // it fails if all have ended
