package outside

import (
	"errors"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
)

// This file has the causes of a program's failure that those who run it act upon.

// ErrAborted is a cause of the failure of a player that was seen to end by a signal or with a failing exit status.
var ErrAborted = errors.New("it aborted")

// ErrWantsFunction is a cause of the failure of a program that does not play by its input, so that it may have to be
// called as a function.
var ErrWantsFunction = errors.New("it may have to be called as a function")

// A MissingLibraryError is a cause of the failure of a program whose compiler or interpreter has not found a library.
type MissingLibraryError struct {
	Line string // that says so
}

// Error returns the line.
func (e *MissingLibraryError) Error() string { return e.Line }

var missingLibrary = lazy.Regexp(`.*(No module named|Cannot find (module|package)|` +
	`fatal error: .*(No such file|not found)|package \S+ does not exist|module lookup disabled|unresolved import|` +
	`find crate).*`)

// MissingLibraryIn returns a *MissingLibraryError if the output of a compiler or an interpreter shows one, or else nil.
func MissingLibraryIn(output string) error {
	line := strings.TrimSpace(missingLibrary().FindString(output))
	if line == "" {
		return nil
	}
	return &MissingLibraryError{line}
}
