package wholefile

import (
	"errors"
	"os"
	"sync"
)

// A Log is a file that is written as things happen, so that it takes no memory and is
// there however the process ends. An old file stays until the first write. It is safe
// for concurrent use.
type Log struct {
	path string

	mu     sync.Mutex
	file   *os.File
	shared bool // it is a standard stream, which stays open
	err    error
}

// NewLog returns a log that has not touched its file yet.
func NewLog(path string) *Log { return &Log{path: path} }

// Write implements io.Writer. After an error it writes no more.
func (l *Log) Write(data []byte) (n int, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.file == nil && l.err == nil {
		l.err = l.open()
	}
	if l.err == nil {
		n, l.err = l.file.Write(data)
	}
	return n, l.err
}

func (l *Log) open() (err error) {
	if info, err := os.Stat(l.path); err == nil && standardStream(info) != nil {
		l.file, l.shared = standardStream(info), true
		return nil
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	if IsStream(l.path) {
		flags = os.O_WRONLY | os.O_APPEND
	}
	l.file, err = os.OpenFile(l.path, flags, 0o666)
	return err
}

// Close returns the first error that the log met.
func (l *Log) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.err
	if l.file != nil && !l.shared {
		err = errors.Join(err, l.file.Close())
	}
	l.err = os.ErrClosed
	if err != nil {
		return failed(l.path, err)
	}
	return nil
}
