package process

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A processGroup is a bot and all that it starts: a job, which ends when its handle is
// closed, even by the death of the lab.
type processGroup struct{ job windows.Handle }

func startGroup(cmd *exec.Cmd, _ string) (processGroup, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return processGroup{}, err
	}
	g := processGroup{job}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		g.kill()
		return processGroup{}, err
	}
	// This fails only if the bot has ended already.
	_ = cmd.Process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return g, nil
}

func (g processGroup) kill() { _ = windows.CloseHandle(g.job) }
