package process

import "errors"

// An Access is a program's use of a file.
type Access struct {
	Path   string // absolute, and with its links followed
	Writes bool   // the file is made, changed or removed, and not only read or run
	Looks  bool   // it is only asked whether the file is there, or about its size or date
	By     string // the file that the process runs
}

// ErrNoMonitor says that the system does not let the lab see what programs do.
var ErrNoMonitor = errors.New("this system does not let the lab see which files a program opens")
