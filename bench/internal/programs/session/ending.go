package session

import (
	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/process"
)

// This file says how a player has ended.

// crash returns the ending of a program that was seen to fail by itself, or nil.
func (s *Session) crash() *process.Ending {
	if s.activity != process.Ended || s.process.Ending().Failure == "" {
		return nil
	}
	return s.process.Ending()
}

// These match what programs say on their standard error.
var (
	endOfInput = lazy.Regexp(`EOF|NoSuchElement`)
	errorWords = lazy.Regexp(`(?i)error|exception|traceback|panic`)
)

// lateCrash says how a program whose game is over has crashed, or returns "". It leaves out the exit status itself,
// which a C program that returns none may change with any edit.
func (s *Session) lateCrash() string {
	crash := s.crash()
	switch {
	case s.hangs:
		return "a hang"
	case crash == nil:
		return ""
	case crash.Signaled:
		return crash.Failure
	case s.inputEnded && endOfInput().Match(s.stderr.last):
		return "" // it wanted to read on after the lab had closed its input, as at "Press Enter to quit"
	case errorWords().Match(s.stderr.last):
		return "an error message"
	}
	return "a failing exit status"
}

// BrokeDown reports whether the program has ended by a signal or, whatever its exit status, with word of an
// error: on its standard error, or in the text of its last turn.
func (s *Session) BrokeDown(text string) bool {
	if s.activity != process.Ended {
		return false
	}
	return s.process.Ending().Signaled || errorWords().MatchString(text+string(s.stderr.last))
}
