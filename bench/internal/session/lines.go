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

// This file reads a bot's lines, and says why one does not come.

// floodBytes is the most that a bot may write for one question in comments, or on its standard error.
const floodBytes = 64 << 20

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

func errFlood() error {
	return harness.Faultf(results.Protocol, "it floods its output with comments or blank lines, and gives no answer")
}

// receive is the session's, with a bot's limit on standard error.
func (b *Bot) receive(ctx context.Context, wait time.Duration) (printed bool, err error) {
	if b.session.stderr.written > floodBytes {
		return false, harness.Faultf(results.Protocol,
			"it floods its standard error: more than %d MiB without an answer", floodBytes>>20)
	}
	return b.session.receive(ctx, wait)
}

// awaitStartup times how long the bot takes to read its first input, where the system can tell.
func (b *Bot) awaitStartup(ctx context.Context) {
	s, began := b.session, time.Now()
	for s.process.Unread() && s.pending.Len() == 0 && !s.process.OutputClosed() && s.process.Ending() == nil {
		if _, err := b.receive(ctx, 200*time.Microsecond); err != nil || s.process.InputRefused() {
			break // the read that follows will meet the same
		}
	}
	b.usage.Startup = time.Since(began)
}

// expectSilence fails if more than comments has come since the last answer.
func (b *Bot) expectSilence(ctx context.Context) error {
	pending := &b.session.pending
	for skipped := 0; skipped <= floodBytes; {
		if pending.Len() == 0 {
			if _, err := b.receive(ctx, 0); err != nil || pending.Len() == 0 {
				return err
			}
		}
		blank := pending.Len() - len(bytes.TrimLeft(pending.Bytes(), " \t\r\n\v\f"))
		skipped += len(pending.Next(blank))
		if pending.Len() == 0 {
			continue
		}
		if pending.Bytes()[0] != '#' {
			line, _ := pending.ReadString('\n')
			b.log("< ", strings.TrimSuffix(line, "\n"))
			return unasked(strings.TrimSpace(line))
		}
		comment, err := b.readLine(ctx, ShortAnswer)
		if err != nil {
			return err
		}
		skipped += len(comment)
	}
	return errFlood()
}

// readAnswer returns the next line that is neither blank nor a comment, or an adapter's next answer.
func (b *Bot) readAnswer(ctx context.Context, longest int) (string, error) {
	for skipped := 0; skipped <= b.flood; {
		line, err := b.readLine(ctx, longest)
		answer, marked := strings.CutPrefix(line, process.Mark)
		switch {
		case err != nil, !b.adapted && line != "" && line[0] != '#':
			return line, err
		case !b.adapted:
		case !marked && !b.loaded:
			skipped = 0 // a demonstration may be long
		case !marked:
			b.printed.WriteString(line + "\n")
		case answer != "":
			return answer, nil
		default: // the file is loaded, and any demonstration in it is over
			b.loaded, b.session.deadline = true, time.Now().Add(b.timeout)
		}
		skipped += len(line) + 16 // so that a flood of empty lines is soon over too
	}
	if b.adapted {
		return "", harness.Faultf(results.Protocol, "it floods its output: one call may print about %d MiB", gameMiB)
	}
	return "", errFlood()
}

// readLine returns the next line. The last before the bot ends needs no newline.
func (b *Bot) readLine(ctx context.Context, longest int) (string, error) {
	pending := &b.session.pending
	for searched := 0; bytes.IndexByte(pending.Bytes()[searched:], '\n') < 0; {
		if searched = pending.Len(); searched > longest {
			return "", harness.Faultf(results.Protocol, "it floods its output: a line is longer than %d bytes", longest)
		}
		err := b.awaitMore(ctx)
		if errors.Is(err, ErrEnded) && searched > 0 {
			break
		}
		switch {
		case errors.Is(err, ErrEnded):
			return "", b.explainEnd(ctx)
		case err != nil && searched > 0:
			return strings.TrimSpace(pending.String()) + " (with no newline)", err
		case err != nil:
			return "", err
		}
	}
	line, _ := pending.ReadString('\n')
	line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
	b.log("< ", line)
	return line, nil
}

// awaitMore waits for more output, unless that can be seen never to come. At the end of the
// output it returns ErrEnded.
func (b *Bot) awaitMore(ctx context.Context) error {
	s, had := b.session, b.session.pending.Len()
	began, wasStuck, told := time.Now(), false, false
	for looked := began; ; {
		over := s.process.Ending() != nil || s.process.OutputClosed()
		wait := thoroughTime
		if over {
			wait = 0
		}
		printed, err := b.receive(ctx, wait)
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
		case !told && time.Since(began) > slowTime && b.Waiting != nil:
			told = true
			b.Waiting(fmt.Sprintf("waiting for %s to answer, for up to %v (--bot-timeout)", b.Name, b.timeout))
		}
		looked, wasStuck = time.Now(), stuck
	}
}

// explainEnd says why the output has ended.
func (b *Bot) explainEnd(ctx context.Context) error {
	s := b.session
	s.deadline = time.Now().Add(3 * quitTime)
	for began := time.Now(); s.process.Ending() == nil; {
		if _, err := b.receive(ctx, quitTime); err != nil {
			return err
		}
		if time.Since(began) > quitTime {
			return harness.Faultf(results.Crashed, "it closed its output before answering")
		}
	}
	ending := cmp.Or(s.process.Ending().Failure, "exit status 0")
	return harness.Faultf(results.Crashed, "it ended before answering (%s)", ending)
}
