package bot

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A family is a bot and all that it starts: a job, which ends when its handle is
// closed, even by the death of the lab.
type family struct{ job windows.Handle }

func startFamily(cmd *exec.Cmd, _ string) (family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return family{}, err
	}
	f := family{job}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		f.kill()
		return family{}, err
	}
	// This fails only if the bot has ended already.
	_ = cmd.Process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return f, nil
}

func (f family) kill() { _ = windows.CloseHandle(f.job) }
