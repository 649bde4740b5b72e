package process

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/child"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// DefaultTimeout lets a plain Python entropy bot work out its opening.
const DefaultTimeout = 2 * time.Minute

const (
	quitTime = time.Second // for a bot to end once its input has
	slowTime = 2 * time.Second
	lookTime = 250 * time.Millisecond // between looks at a bot that is silent
)

// A Bot is a process that answers a line for each line that it is sent. Reads and writes
// simply block; whatever must end one, such as a deadline, does so by calling abort.
type Bot struct {
	outside.Strategy
	greeting string // sent before the first question
	timeout  time.Duration

	cmd      *exec.Cmd
	launcher *child.Launcher
	input    *os.File
	output   *os.File
	reader   *bufio.Reader
	stderr   *tail
	exited   chan struct{}
	unwatch  func() bool

	mu               sync.Mutex // held for a question, and to stop
	deadline, slow   *time.Timer
	waiting          atomic.Bool // the timers count only then: stopping them would cost a system call
	exchanges        atomic.Int64
	unsent           atomic.Bool // a question could not be written
	question, answer string      // the latest
	asked            int
	repeats          repeatSample
	usage            harness.Usage

	aborted sync.Once
	cause   chan error // why abort was called
}

// NewBot returns a bot that has not been started. The greeting may be "".
func NewBot(s outside.Strategy, greeting string) *Bot {
	return &Bot{Strategy: s, timeout: cmp.Or(max(s.Timeout, 0), DefaultTimeout), greeting: greeting, exited: make(chan struct{}), cause: make(chan error, 1)}
}

// Start implements harness.Program.
func (b *Bot) Start(ctx context.Context) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	began := time.Now()
	if err := b.spawn(ctx); err != nil {
		b.cmd = nil
		return cannotStart(err)
	}
	b.usage.Spawn = time.Since(began)
	b.unwatch = context.AfterFunc(ctx, func() { b.abort(ctx.Err()) })
	b.deadline = time.AfterFunc(b.timeout, func() {
		if !b.waiting.Load() {
			return
		}
		b.abort(harness.Faultf(results.Timeout, "no answer within %v: end each answer with a newline and flush the output; if it is only slow, raise --bot-timeout, or spare it the opening with --first", b.timeout))
	})
	b.slow = time.AfterFunc(time.Hour, b.lookAtSilence)
	return nil
}

// lookAtSilence ends the wait for an answer that can be seen never to come, and otherwise
// says that the lab is waiting.
func (b *Bot) lookAtSilence() {
	asked := b.exchanges.Load()
	watcher := child.Watch(b.cmd.Process.Pid)
	defer watcher.Close()
	stuck := func() bool {
		return child.Unread(b.input) == 0 && child.Unread(b.output) == 0 && watcher.Activity() == child.Stuck
	}
	for began, told := time.Now(), false; b.waiting.Load() && b.exchanges.Load() == asked; {
		wasStuck := stuck()
		time.Sleep(lookTime)
		switch {
		case !b.waiting.Load() || b.exchanges.Load() != asked:
		case wasStuck && stuck():
			b.abort(harness.Faultf(results.Timeout, "no answer: it is waiting for the next question; end each answer with a newline and flush the output"))
		case child.OtherEndClosed(b.input) && (b.unsent.Load() || child.Unread(b.input) > 0) && !b.hasExited():
			b.abort(harness.Faultf(results.Crashed, "it has closed its input, so it cannot be asked; one process must answer all the questions"))
		case !told && time.Since(began) > slowTime && b.Waiting != nil:
			told = true
			b.Waiting(fmt.Sprintf("waiting for %s to answer, for up to %v (--bot-timeout)", b.Name, b.timeout))
		}
	}
}

func (b *Bot) hasExited() bool {
	select {
	case <-b.exited:
		return true
	default:
		return false
	}
}

func (b *Bot) spawn(ctx context.Context) (err error) {
	if b.launcher, err = newLauncher(ctx, b.Strategy); err != nil {
		return err
	}
	var ours, theirs [3]*os.File
	for i := range ours {
		if err == nil {
			ours[i], theirs[i], err = os.Pipe()
		}
	}
	ours[0], theirs[0] = theirs[0], ours[0]
	defer closeAll(theirs[:]...)

	var group child.Group
	b.cmd = b.launcher.Command(b.Command()[1:]...)
	b.cmd.Stdin, b.cmd.Stdout, b.cmd.Stderr = theirs[0], theirs[1], theirs[2]
	if err == nil {
		group, err = child.Start(b.cmd)
	}
	if err != nil {
		closeAll(ours[:]...)
		return err
	}
	b.input, b.output, b.reader = ours[0], ours[1], bufio.NewReaderSize(ours[1], 1<<16)
	b.stderr = follow(ours[2], func() {
		b.abort(harness.Faultf(results.Protocol, "it floods its standard error: more than %d MiB without an answer", floodBytes>>20))
	})
	stopChecking := child.Limit(b.cmd.Process.Pid, b.Memory, func(err error) { b.abort(overLimit(err)) })
	go func() {
		_ = b.cmd.Wait() // the exit status is read from ProcessState
		stopChecking()
		group.Kill() // or a child could hold the output open
		b.launcher.KillStrays()
		close(b.exited)
	}()
	return nil
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}

// abort kills the bot, which ends any read or write, and records why.
func (b *Bot) abort(cause error) {
	b.aborted.Do(func() {
		b.cause <- cause
		_ = b.cmd.Process.Kill()
		closeAll(b.input, b.output)
	})
}

// Stop implements harness.Program.
func (b *Bot) Stop(ctx context.Context, failure error) (harness.Usage, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.cmd == nil {
		return b.usage, failure
	}
	if failure == nil {
		failure = b.askAgain(ctx)
	}
	if b.Measured {
		b.usage.Peak, b.usage.CPU = child.Peak(b.cmd.Process.Pid), child.CPUSoFar(b.cmd.Process.Pid)
	}
	// A stray line may have been taken for an answer, and then it is the real fault.
	if f, _ := errors.AsType[*harness.Fault](failure); failure == nil || f != nil && f.Status != results.Protocol && f.Status != results.Timeout {
		quit := time.AfterFunc(quitTime, func() { b.abort(nil) })
		closeAll(b.input)
		if stray, err := b.readLine(ShortAnswer); err == nil {
			failure = unasked(stray)
		} else {
			<-b.exited
		}
		quit.Stop()
	}
	b.abort(nil)
	<-b.exited
	b.unwatch()
	b.deadline.Stop()
	b.slow.Stop()
	stderr := b.stderr.finish()
	b.usage.CPU = max(b.usage.CPU, b.cmd.ProcessState.UserTime()+b.cmd.ProcessState.SystemTime())
	if failure == nil {
		return b.usage, nil
	}
	if state := b.cmd.ProcessState; b.asked <= 1 && b.answer == "" && state.ExitCode() > 0 {
		failure = blameStart(b.Strategy, state.String(), stderr, failure)
	}
	if ctx.Err() != nil && b.asked > 1 { // the time for the whole is up, through no fault of this question
		return b.usage, fmt.Errorf("%w%s", failure, stderr)
	}
	return b.usage, fmt.Errorf("%w%s", failure, b.evidence(stderr))
}

// evidence is what a bot's author needs to see beside a failure.
func (b *Bot) evidence(stderr string) string {
	var text strings.Builder
	if b.question != "" {
		fmt.Fprintf(&text, "\nquestion: %s\nanswer: %s", words.Shorten(b.question, 300), words.Shorten(cmp.Or(b.answer, "(none)"), 200))
	}
	if b.asked > 1 {
		text.WriteString("\nquestions do not come game by game: if the bot passes the replay, it keeps state between them")
	}
	return text.String() + stderr
}

// Unreadable turns an error in reading an answer into a failure.
func Unreadable(err error) error {
	if err == nil {
		return nil
	}
	return harness.Faultf(results.Protocol, "its answer makes no sense: %v; start other lines with # or write them to standard error", err)
}

func unasked(line string) error {
	return harness.Faultf(results.Protocol, "it wrote %.60q, which nobody asked for: write one line for each question, and start other lines with # or write them to standard error", line)
}
