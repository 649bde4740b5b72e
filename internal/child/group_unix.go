//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// A Group is a process and all that it starts.
type Group struct{ id int }

// Start starts a command in a session of its own, so that it cannot reach the user's terminal.
func Start(cmd *exec.Cmd) (Group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return Group{}, err
	}
	return Group{cmd.Process.Pid}, nil
}

// Kill ends the group.
func (g Group) Kill() { _ = syscall.Kill(-g.id, syscall.SIGKILL) } // it fails if all have ended
