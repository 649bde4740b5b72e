package session

import (
	"context"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/process"
)

// This file finds out when a program's turn is over.

// How long a program must be silent before the lab takes its turn for over.
const (
	idleTime    = time.Millisecond       // it has answered, and it polls for its input
	unknownTime = 20 * time.Millisecond  // it has answered, and the system does not tell what it does
	readingTime = 200 * time.Millisecond // it has not answered, and one of its several threads reads
)

// thoroughTime is how long a program is silent before all its threads are looked at.
const thoroughTime = 3 * time.Millisecond

// A silence is the time in which a program has printed nothing.
type silence struct {
	began        time.Time
	restingSince time.Time     // when it was last seen to print or to be busy, or was last sent a line
	busy         time.Duration // the part of it in which the program was at work
	nextWait     time.Duration // before it is looked at again
}

// waitForTurnEnd is Await, but leaves the text for later.
func (s *Session) waitForTurnEnd(ctx context.Context, answered func(text string) bool) error {
	now := time.Now()
	quiet := silence{began: now, restingSince: now, nextWait: thoroughTime}
	s.deadline = now.Add(s.left)
	defer func() { s.left = time.Until(s.deadline) }()
	for {
		if err := s.observe(ctx, &quiet); err != nil {
			return err
		}
		if s.activity == process.Busy {
			continue
		}
		if s.unsent != "" && s.activity != process.Ended {
			s.sendNextIfAwaited(&quiet)
			continue
		}
		hasAnswered := answered(s.text())
		if !hasAnswered && s.activity == process.Reading && s.process.Activity(true) == process.Stuck {
			s.activity = process.Stuck
		}
		if hasAnswered && s.activity == process.Idle && time.Since(quiet.began)-quiet.busy >= process.LongPause {
			s.polls.Store(true)
		}
		if over, err := s.turnIsOver(time.Since(quiet.restingSince), hasAnswered); over {
			return err
		}
	}
}

// observe waits a moment, takes in what the program prints, and looks at what it is doing.
func (s *Session) observe(ctx context.Context, quiet *silence) error {
	wait := quiet.nextWait
	if s.activity == process.Ended {
		wait = 0
	}
	began := time.Now()
	printed, err := s.receive(ctx, wait)
	if err != nil {
		return err
	}
	s.activity = s.process.Activity(!printed && wait >= thoroughTime)
	quiet.nextWait = min(2*wait, 10*time.Millisecond)
	if printed {
		*quiet = silence{began: time.Now(), restingSince: time.Now(), nextWait: 100 * time.Microsecond}
	}
	if s.activity == process.Busy {
		quiet.restingSince = time.Now()
		quiet.busy += time.Since(began)
		return nil
	}
	// What it wrote just before it came to rest may still be on its way.
	for {
		more, err := s.receive(ctx, 0)
		if err != nil || !more {
			return err
		}
		quiet.restingSince = time.Now()
	}
}

// sendNextIfAwaited sends a paced program its next line, once it has read the last or has long been at rest.
func (s *Session) sendNextIfAwaited(quiet *silence) {
	hasReadAll := s.activity >= process.Reading && !s.process.Unread()
	if hasReadAll || time.Since(quiet.restingSince) > readingTime {
		s.sendLine(s.unsent)
		quiet.restingSince = time.Now()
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
