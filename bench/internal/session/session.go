// Package session talks to outside programs. A [Session] is one run of a program. A [Bot] has one
// for a whole workload, and a [Player] has one for each game. It knows no puzzle.
package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/process"
)

// A Session is one run of a program, seen as turns: the lab sends text, and awaits what is printed.
type Session struct {
	process  *process.Process
	typed    bool // its input is its terminal
	paced    bool // it is sent one line at a time
	measured bool // its peak memory is sampled all the time

	polls        *atomic.Bool // the program is known to wait for its input in a way that cannot be seen
	deadline     time.Time
	left         time.Duration // of a player's game, whose clock runs only while it is awaited
	afterOpening error         // if not nil, the opening has its own time, and this is late for the rest
	late         error         // what it is to pass the deadline
	room         int           // bytes that it may still write

	inputEnded bool
	hangs      bool         // its game is over, and it has neither ended nor waited for a long time
	unsent     string       // the lines that it has yet to wait for
	pending    bytes.Buffer // printed, and not yet taken
	stderr     tail
	transcript transcript
	activity   process.Activity // when it was last looked at
}

// How long a program must be silent before the lab takes its turn for over.
const (
	idleTime    = time.Millisecond       // it has answered, and it polls for its input
	unknownTime = 20 * time.Millisecond  // it has answered, and the system does not tell what it does
	readingTime = 200 * time.Millisecond // it has not answered, and one of its several threads reads
)

// thoroughTime is how long a program is silent before all its threads are looked at.
const thoroughTime = 3 * time.Millisecond

// ErrEnded and ErrWaiting say why a program has printed all that it will for now.
var (
	ErrEnded   = errors.New("it ended")
	ErrWaiting = errors.New("it waits for input")
)

// errLimit marks a failure that was slow to come, since the program ran into a limit.
var errLimit = errors.New("")

// Send writes to the program's input. All its copies must have been closed.
func (s *Session) Send(text string) {
	s.process.Resume()
	if text != "" {
		s.transcript = append(s.transcript, passage{"> ", text})
		s.sendLine(text)
	}
}

func (s *Session) sendLine(text string) {
	if s.unsent = ""; s.paced {
		end := strings.Index(text, "\n") + 1
		text, s.unsent = text[:end], text[end:]
	}
	s.process.Send(text)
}

// Fork returns a copy of a session whose program waits for input. The copy must be closed before the
// session is used or copied again, and in the same goroutine.
func (s *Session) Fork() (*Session, error) {
	started, err := s.process.Fork()
	if err != nil {
		return nil, err
	}
	copied := *s
	copied.process, copied.transcript = started, slices.Clip(s.transcript)
	copied.pending, copied.stderr = *bytes.NewBuffer(slices.Clone(s.pending.Bytes())), tail{}
	return &copied, nil
}

// Await returns what the program prints until its turn is over. That is when it has
// answered, as the given function judges, and waits for input. It does not go by
// newlines: a prompt has none, and a second line may belong to the same turn.
//
// If the program will print no more although it has not answered, the text comes with
// ErrEnded or ErrWaiting.
func (s *Session) Await(ctx context.Context, answered func(text string) bool) (text string, err error) {
	err = s.rest(ctx, answered)
	if s.afterOpening != nil {
		s.left, s.late, s.afterOpening = gameTime, s.afterOpening, nil
	}
	return s.take(), err
}

// rest is Await, but leaves the text for later.
func (s *Session) rest(ctx context.Context, answered func(text string) bool) error {
	restingSince, printedAt := time.Now(), time.Now()
	s.deadline = restingSince.Add(s.left)
	defer func() { s.left = time.Until(s.deadline) }()
	for wait, busy := thoroughTime, time.Duration(0); ; {
		if s.activity == process.Ended {
			wait = 0
		}
		began := time.Now()
		printed, err := s.receive(ctx, wait)
		if err != nil {
			return err
		}
		s.activity = s.process.Activity(!printed && wait >= thoroughTime)
		wait = min(2*wait, 10*time.Millisecond)
		if printed {
			wait, printedAt, busy = 100*time.Microsecond, time.Now(), 0
		}
		// What it wrote just before it came to rest may still be on its way.
		for more := s.activity != process.Busy; more; printed = printed || more {
			if more, err = s.receive(ctx, 0); err != nil {
				return err
			}
		}
		if printed || s.activity == process.Busy {
			restingSince = time.Now()
		}
		if s.activity == process.Busy {
			busy += time.Since(began)
			continue
		}
		if s.unsent != "" && s.activity != process.Ended {
			if s.activity >= process.Reading && !s.process.Unread() || time.Since(restingSince) > readingTime {
				s.sendLine(s.unsent)
				restingSince = time.Now()
			}
			continue
		}
		hasAnswered := answered(s.text())
		if !hasAnswered && s.activity == process.Reading && s.process.Activity(true) == process.Stuck {
			s.activity = process.Stuck
		}
		if hasAnswered && s.activity == process.Idle && time.Since(printedAt)-busy >= process.LongPause {
			s.polls.Store(true)
		}
		if over, err := s.turnIsOver(time.Since(restingSince), hasAnswered); over {
			return err
		}
	}
}

func (s *Session) turnIsOver(rested time.Duration, answered bool) (bool, error) {
	switch activity := s.activity; {
	case answered && activity == process.Idle:
		return s.polls.Load() && rested >= idleTime, nil
	case answered:
		return activity >= process.Reading || rested >= unknownTime, nil
	case activity == process.Ended:
		return true, ErrEnded
	case activity == process.Stuck && (!s.typed || rested >= unknownTime),
		activity == process.Reading && rested >= readingTime:
		return true, ErrWaiting
	}
	return false, nil
}

// Overran reports whether an error of a session says that its time is up.
func Overran(err error) bool {
	fault, ok := errors.AsType[*harness.Fault](err)
	return ok && fault.Status == results.Timeout
}

// SeemedToWait reports whether the program was at rest when it was last looked at.
func (s *Session) SeemedToWait() bool {
	return s.activity != process.Busy && s.activity != process.Ended
}

// Finish closes the program's input, and returns all that it prints until it ends.
func (s *Session) Finish(ctx context.Context) (text string, err error) {
	if s.unsent != "" {
		if err := s.rest(ctx, func(string) bool { return true }); err != nil {
			return s.take(), err
		}
	}
	s.process.EndInput()
	s.inputEnded = true
	for err = ErrWaiting; errors.Is(err, ErrWaiting); { // it has yet to see the end of its input, or reads another
		var more string
		more, err = s.Await(ctx, func(string) bool { return false })
		text += more
	}
	if errors.Is(err, ErrEnded) {
		return text, nil
	}
	return text, err
}

// receive takes in what the program writes within some time, and checks the limits.
func (s *Session) receive(ctx context.Context, wait time.Duration) (printed bool, err error) {
	if s.measured {
		s.process.SamplePeak()
		wait = min(wait, time.Millisecond)
	}
	received, err := s.process.Receive(wait, &s.pending, &s.stderr)
	s.room -= received
	switch {
	case ctx.Err() != nil:
		return false, ctx.Err()
	case s.room < 0:
		return false, harness.Faultf(results.Protocol, "it floods its output: one game may write about %d MiB", gameMiB)
	case time.Now().After(s.deadline):
		return false, fmt.Errorf("%w%w", errLimit, s.late)
	case err != nil:
		return false, fmt.Errorf("%w%w", errLimit, harness.Faultf(results.Crashed, "%v (--bot-memory)", err))
	}
	return received > 0, nil
}

// colours matches the sequences with which programs steer a terminal.
var colours = lazy.Regexp(`\x1b\[[0-9;?]*[A-Za-z]`)

func (s *Session) text() string {
	if text := s.pending.String(); !strings.Contains(text, "\x1b") {
		return text
	}
	return colours().ReplaceAllString(s.pending.String(), "")
}

func (s *Session) take() string {
	text := s.text()
	s.pending.Reset()
	s.transcript = append(s.transcript, passage{"< ", text})
	return text
}

// crash returns the failing status with which the program was seen to end by itself, or "".
func (s *Session) crash() string {
	if s.activity != process.Ended {
		return ""
	}
	return s.process.Ending().Failure
}

var endOfInput = lazy.Regexp(`EOF|NoSuchElement`)

// lateCrash says how a program whose game is over has crashed, or returns "". It leaves out the exit status itself,
// which a C program that returns none may change with any edit.
func (s *Session) lateCrash() string {
	switch crash := s.crash(); {
	case s.hangs:
		return "a hang"
	case crash == "", strings.HasPrefix(crash, "signal"):
		return crash
	case s.inputEnded && endOfInput().Match(s.stderr.last):
		return "" // it wanted to read on after the lab had closed its input, as at "Press Enter to quit"
	case errorWords().Match(s.stderr.last):
		return "an error message"
	}
	return "a failing exit status"
}

var errorWords = lazy.Regexp(`(?i)error|exception|traceback|panic`)

// BrokeDown reports whether the program has ended by a signal or, whatever its exit status, with word of an
// error: on its standard error, or in the text of its last turn.
func (s *Session) BrokeDown(text string) bool {
	return s.activity == process.Ended && (strings.HasPrefix(s.crash(), "signal") || errorWords().MatchString(text+string(s.stderr.last)))
}

// close kills the program's processes. If the run was sound, its terminal may serve another.
func (s *Session) close(sound bool) process.Usage { return s.process.End(sound, &s.pending, &s.stderr) }

// Answer returns what check makes of all that a program prints until it ends. It is told if the program has a
// failing exit status, which makes a crash of a missing or wrong answer.
func (s *Session) Answer(ctx context.Context, check func(output string, crash error) error) error {
	output, err := s.Finish(ctx)
	if err != nil {
		return err
	}
	if s.crash() == "" {
		return check(output, nil)
	}
	if err = check(output, ErrEnded); err != nil {
		return harness.Faultf(results.Crashed, "%v", err)
	}
	return nil
}
