package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/process"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// DefaultTimeout lets a plain Python entropy bot work out its opening.
const DefaultTimeout = 2 * time.Minute

// ShortAnswer is the longest line that is read where the answer is a few words.
const ShortAnswer = 1 << 20

// quitTime is how long a bot may take to end, once its input or its output has.
const quitTime = time.Second

// A Bot is a program that answers a line for each line that it is sent, all in one session.
type Bot struct {
	outside.Source
	greeting string // sent before the first question
	timeout  time.Duration
	flood    int             // the most that it may print for one question besides the answer
	adapted  bool            // it is a function's adapter, which marks its answers
	loaded   bool            // and that has loaded the function's file
	printed  strings.Builder // by that function, for the latest question

	mu               sync.Mutex // held for a question, and to stop
	launcher         *process.Launcher
	session          *Session
	question, answer string // the latest
	asked            int
	repeats          repeatSample
	usage            harness.Usage
}

// NewBot returns a bot that has not been started. The greeting may be "".
func NewBot(s outside.Source, greeting string) *Bot {
	return &Bot{Source: s, timeout: cmp.Or(max(s.Timeout, 0), DefaultTimeout), greeting: greeting, flood: floodBytes}
}

// Start implements harness.Program.
func (b *Bot) Start(ctx context.Context) (err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	began := time.Now()
	if b.launcher, err = find(ctx, b.Source); err != nil {
		return cannotStart(err)
	}
	started, err := b.launcher.Start(b.Words[1:], process.Pipes)
	if err != nil {
		b.launcher.Close()
		return cannotStart(err)
	}
	b.usage.Spawn = time.Since(began)
	b.session = &Session{process: started, room: math.MaxInt}
	b.session.late = harness.Faultf(results.Timeout, "no answer within %v: %s; if it is only slow, "+
		"raise --bot-timeout, or spare it the opening with --first", b.timeout, flushAdvice)
	return nil
}

// Ask sends a question and returns the answer, of at most longest bytes.
func (b *Bot) Ask(ctx context.Context, question string, longest int) (string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	began := time.Now()
	answer, err := b.exchange(ctx, question, longest)
	if err == nil {
		b.repeats.consider(question, answer, time.Since(began))
	}
	return answer, err
}

func (b *Bot) exchange(ctx context.Context, question string, longest int) (answer string, err error) {
	s := b.session
	s.deadline, s.stderr.written = time.Now().Add(b.timeout), 0
	if b.adapted && !b.loaded {
		s.deadline = s.deadline.Add(gameTime)
	}
	if b.asked > 0 && !b.adapted {
		if err := b.expectSilence(ctx); err != nil {
			return "", err
		}
	}
	b.question = question
	b.printed.Reset()
	b.asked++
	if b.asked == 1 && b.greeting != "" {
		b.send(b.greeting)
	}
	b.send(question)
	if b.asked == 1 {
		b.awaitStartup(ctx)
	}
	b.answer, err = b.readAnswer(ctx, longest)
	return b.answer, err
}

// send writes a line. If the bot has gone, the read that follows will say how.
func (b *Bot) send(line string) {
	b.log("> ", line)
	b.session.process.Send(line + "\n")
}

func (b *Bot) log(direction, line string) {
	if b.Log != nil && line != "" {
		_, _ = fmt.Fprintf(b.Log, "%s %s%s\n", b.Name, direction, line)
	}
}

// Stop implements harness.Program.
func (b *Bot) Stop(ctx context.Context, failure error) (harness.Usage, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.session
	if s == nil {
		return b.usage, failure
	}
	if failure == nil {
		failure = b.askAgain(ctx)
	}
	if b.Measured {
		s.process.SamplePeak()
		s.process.SampleCPU()
	}
	// A stray line may have been taken for an answer, and then it is the real fault.
	fault, isFault := errors.AsType[*harness.Fault](failure)
	if failure == nil || isFault && fault.Status != results.Protocol && fault.Status != results.Timeout {
		failure = cmp.Or(b.letQuit(ctx), failure)
	}
	usage := s.close(false)
	b.launcher.Close()
	b.usage.CPU = usage.CPU
	if b.Measured {
		b.usage.Peak = usage.Peak
	}
	if failure == nil {
		return b.usage, nil
	}
	if ending := s.process.Ending().Failure; b.asked <= 1 && b.answer == "" && strings.HasPrefix(ending, "exit") {
		failure = blameStart(b.Source, ending, s.stderr.String(), failure)
	}
	if ctx.Err() != nil && b.asked > 1 { // the time for the whole is up, through no fault of this question
		return b.usage, fmt.Errorf("%w%s", failure, &s.stderr)
	}
	return b.usage, fmt.Errorf("%w%s%s", failure, b.evidence(), &s.stderr)
}

// letQuit closes the bot's input, and gives it a moment to end. It fails if the bot says more.
func (b *Bot) letQuit(ctx context.Context) error {
	b.session.deadline = time.Now().Add(quitTime)
	b.session.process.EndInput()
	if stray, err := b.readAnswer(ctx, ShortAnswer); err == nil {
		return unasked(stray)
	}
	return nil
}

// evidence is what a bot's author needs to see beside a failure.
func (b *Bot) evidence() (text string) {
	if b.adapted {
		return ""
	}
	if b.question != "" {
		text = "\nquestion: " + words.Shorten(b.question, 300)
		text += "\nanswer: " + words.Shorten(cmp.Or(b.answer, "(none)"), 200)
	}
	if b.asked > 1 {
		text += "\nquestions do not come game by game: if the bot passes the replay, it keeps state between them"
	}
	return text
}
