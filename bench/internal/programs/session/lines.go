package session

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/process"
)

// This file reads the lines of a connection, and says why one does not come.

// floodBytes is the most that a bot may write for one question in comments, or on its standard error.
const floodBytes = 64 << 20

// lineCost is what a line counts as beyond its bytes, so that a flood of empty lines is soon over too.
const lineCost = 16

const (
	slowTime = 2 * time.Second        // after which the user is told that the lab is waiting
	lookTime = 250 * time.Millisecond // between looks at a bot that is silent
)

const (
	flushAdvice   = "end each answer with a newline and flush the output"
	commentAdvice = "start other lines with # or write them to standard error"
)

// Unreadable turns an error in reading an answer into a failure.
func Unreadable(err error) error {
	if err == nil {
		return nil
	}
	return harness.Faultf(results.Protocol, "its answer makes no sense: %v; %s", err, commentAdvice)
}

func unasked(line string) error {
	return harness.Faultf(results.Protocol,
		"it wrote %.60q, which nobody asked for: write one line for each question, and %s", line, commentAdvice)
}

// receive is the session's, with a bot's limit on standard error.
func (c *connection) receive(ctx context.Context, wait time.Duration) (printed bool, err error) {
	if c.session.stderr.written > floodBytes {
		return false, harness.Faultf(results.Protocol,
			"it floods its standard error: more than %d MiB without an answer", floodBytes>>20)
	}
	return c.session.receive(ctx, wait)
}

// awaitStartup times how long the bot takes to read its first input, where the system can tell.
func (c *connection) awaitStartup(ctx context.Context) {
	s, began := c.session, time.Now()
	for s.process.Unread() && s.pending.Len() == 0 && !s.process.OutputClosed() && s.process.Ending() == nil {
		if _, err := c.receive(ctx, 200*time.Microsecond); err != nil || s.process.InputRefused() {
			break // the read that follows will meet the same
		}
	}
	c.usage.Startup = time.Since(began)
}

// readLine returns the next line. The last before the bot ends needs no newline.
func (c *connection) readLine(ctx context.Context, longest int) (string, error) {
	pending := &c.session.pending
	for searched := 0; bytes.IndexByte(pending.Bytes()[searched:], '\n') < 0; {
		searched = pending.Len()
		if searched > longest {
			return "", harness.Faultf(results.Protocol, "it floods its output: a line is longer than %d bytes", longest)
		}
		err := c.awaitMore(ctx)
		if errors.Is(err, ErrEnded) && searched > 0 {
			break
		}
		switch {
		case errors.Is(err, ErrEnded):
			return "", c.explainEnd(ctx)
		case err != nil && searched > 0:
			return strings.TrimSpace(pending.String()) + " (with no newline)", err
		case err != nil:
			return "", err
		}
	}
	line, _ := pending.ReadString('\n')
	line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
	c.log("< ", line)
	return line, nil
}

// awaitMore waits for more output, unless that can be seen never to come. At the end of the
// output it returns ErrEnded.
func (c *connection) awaitMore(ctx context.Context) error {
	s, had := c.session, c.session.pending.Len()
	began, wasStuck, told := time.Now(), false, false
	for looked := began; ; {
		over := s.process.Ending() != nil || s.process.OutputClosed()
		wait := thoroughTime
		if over {
			wait = 0
		}
		printed, err := c.receive(ctx, wait)
		switch {
		case err != nil || s.pending.Len() > had:
			return err
		case over && !printed:
			return ErrEnded
		case time.Since(looked) < lookTime:
			continue
		}
		stuck := !s.process.Unread() && s.process.Activity(true) == process.Stuck
		switch {
		case stuck && wasStuck:
			return harness.Faultf(results.Timeout, "no answer: it is waiting for the next question; %s", flushAdvice)
		case s.process.InputRefused() && s.process.Ending() == nil:
			return harness.Faultf(results.Crashed,
				"it has closed its input, so it cannot be asked; one process must answer all the questions")
		case !told && time.Since(began) > slowTime && c.spec.Waiting != nil:
			told = true
			c.spec.Waiting(fmt.Sprintf("waiting for %s to answer, for up to %v (--bot-timeout)",
				c.spec.Name, c.timeout))
		}
		looked, wasStuck = time.Now(), stuck
	}
}

// explainEnd says why the output has ended.
func (c *connection) explainEnd(ctx context.Context) error {
	s := c.session
	s.deadline = time.Now().Add(3 * quitTime)
	for began := time.Now(); s.process.Ending() == nil; {
		if _, err := c.receive(ctx, quitTime); err != nil {
			return err
		}
		if time.Since(began) > quitTime {
			return harness.Faultf(results.Crashed, "it closed its output before answering")
		}
	}
	ending := cmp.Or(s.process.Ending().Failure, "exit status 0")
	return harness.Faultf(results.Crashed, "it ended before answering (%s)", ending)
}
