//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// A processGroup is a bot and all that it starts.
type processGroup struct {
	id   int
	mark string // in the environment of every member
}

func startGroup(cmd *exec.Cmd, mark string) (processGroup, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return processGroup{}, err
	}
	return processGroup{cmd.Process.Pid, mark}, nil
}

func (g processGroup) kill() {
	_ = syscall.Kill(-g.id, syscall.SIGKILL) // it fails if all have ended
	killMarked(g.mark)
}
