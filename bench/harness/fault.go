package harness

import (
	"errors"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// A Fault says how a strategy failed. A strategy may return one itself, to
// choose its status; any other error counts as a crash.
type Fault struct {
	Status  results.Status
	Message string // for people
	Cause   error  // for code, which asks with errors.Is or errors.As, and never reads the message; it may be nil
}

// Error returns the message.
func (f *Fault) Error() string { return f.Message }

// Unwrap returns the cause.
func (f *Fault) Unwrap() error { return f.Cause }

// Faultf returns a Fault with a formatted message.
func Faultf(status results.Status, format string, args ...any) *Fault {
	return &Fault{Status: status, Message: fmt.Sprintf(format, args...)}
}

// ErrNotStarted is the cause of the failure of a [Program] that never ran. To a gate that is trouble,
// and no regression.
var ErrNotStarted = errors.New("it cannot start")

// WithCause returns an error that reads like err, and has one more cause. If that is nil, it returns err.
func WithCause(err, cause error) error {
	if cause == nil {
		return err
	}
	return &causedError{err, cause}
}

type causedError struct{ err, cause error }

func (e *causedError) Error() string   { return e.err.Error() }
func (e *causedError) Unwrap() []error { return []error{e.err, e.cause} }

// StatusOf returns the status that an error gives a strategy.
func StatusOf(err error) results.Status {
	if err == nil {
		return results.OK
	}
	if fault, ok := errors.AsType[*Fault](err); ok && fault.Status.Failed() {
		return fault.Status
	}
	return results.Crashed
}
