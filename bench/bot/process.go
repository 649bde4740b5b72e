package bot

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

const (
	quitTime = time.Second // for a bot to end once its input has
	slowTime = 2 * time.Second
)

// A process is a running bot. Reads and writes simply block; whatever must end
// one, such as a deadline, does so by calling abort.
type process struct {
	Bot
	greeting string // sent before the first question

	cmd     *exec.Cmd
	family  family
	input   *os.File
	output  *os.File
	reader  *bufio.Reader
	stderr  *tail
	exited  chan struct{}
	unwatch func() bool

	mu               sync.Mutex // held for a question, and to stop
	deadline, slow   *time.Timer
	waiting          atomic.Bool // the timers count only then: stopping them would cost a system call
	question, answer string      // the latest
	asked            int
	recall           recall
	usage            bench.Usage

	aborted sync.Once
	cause   chan error // why abort was called
}

func newProcess(b Bot, greeting string) *process {
	if b.Timeout <= 0 {
		b.Timeout = DefaultTimeout
	}
	return &process{Bot: b, greeting: greeting, exited: make(chan struct{}), cause: make(chan error, 1)}
}

// Flags implements bench.Program.
func (p *process) Flags() []string {
	flags := []string{"--bot", p.Name + "=" + words.Shell(p.Command...)}
	if p.Timeout != DefaultTimeout {
		flags = append(flags, "--bot-timeout", p.Timeout.String())
	}
	return flags
}

// Start implements bench.Program.
func (p *process) Start(ctx context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	began := time.Now()
	if err := p.spawn(); err != nil {
		p.cmd = nil
		return fault(results.Crashed, "it cannot start: %v; give the whole command, as in 'python3 mybot.py'; no shell interprets it", err)
	}
	p.usage.Spawn = time.Since(began)
	p.unwatch = context.AfterFunc(ctx, func() { p.abort(ctx.Err()) })
	p.deadline = time.AfterFunc(p.Timeout, func() {
		if !p.waiting.Load() {
			return
		}
		p.abort(fault(results.Timeout, "no answer within %v: end each answer with a newline and flush the output; if it is only slow, raise --bot-timeout, or spare it the opening with --first", p.Timeout))
	})
	p.slow = time.AfterFunc(time.Hour, func() {
		if p.Waiting != nil && p.waiting.Load() {
			p.Waiting(fmt.Sprintf("waiting for %s to answer, for up to %v (--bot-timeout)", p.Name, p.Timeout))
		}
	})
	return nil
}

func (p *process) spawn() (err error) {
	if len(p.Command) == 0 {
		return errors.New("the command is empty")
	}
	var ours, theirs [3]*os.File
	for i := range ours {
		if err == nil {
			ours[i], theirs[i], err = os.Pipe()
		}
	}
	ours[0], theirs[0] = theirs[0], ours[0]
	defer closeAll(theirs[:]...)

	mark := "PUZZLELAB_BOT=" + rand.Text()
	p.cmd = exec.Command(p.Command[0], p.Command[1:]...)
	p.cmd.Env = append(os.Environ(), "PYTHONUNBUFFERED=1", mark)
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = theirs[0], theirs[1], theirs[2]
	if err == nil {
		p.family, err = startFamily(p.cmd, mark)
	}
	if err != nil {
		closeAll(ours[:]...)
		return err
	}
	p.input, p.output, p.reader = ours[0], ours[1], bufio.NewReaderSize(ours[1], 1<<16)
	p.stderr = follow(ours[2], func() {
		p.abort(fault(results.Protocol, "it floods its standard error: more than %d MiB without an answer", floodBytes>>20))
	})
	go func() {
		_ = p.cmd.Wait() // the exit status is read from ProcessState
		p.family.kill()  // or a child could hold the output open
		close(p.exited)
	}()
	return nil
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}

// abort kills the bot, which ends any read or write, and records why.
func (p *process) abort(cause error) {
	p.aborted.Do(func() {
		p.cause <- cause
		_ = p.cmd.Process.Kill()
		closeAll(p.input, p.output)
	})
}

// Stop implements bench.Program.
func (p *process) Stop(ctx context.Context, verdict error) (bench.Usage, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cmd == nil {
		return p.usage, verdict
	}
	if verdict == nil {
		verdict = p.askAgain(ctx)
	}
	// A stray line may have been taken for an answer, and then it is the real fault.
	if f, _ := errors.AsType[*bench.Fault](verdict); verdict == nil || f != nil && f.Status != results.Protocol && f.Status != results.Timeout {
		quit := time.AfterFunc(quitTime, func() { p.abort(nil) })
		closeAll(p.input)
		if stray, err := p.readLine(shortAnswer); err == nil {
			verdict = unasked(stray)
		} else {
			<-p.exited
		}
		quit.Stop()
	}
	p.abort(nil)
	<-p.exited
	p.unwatch()
	p.deadline.Stop()
	p.slow.Stop()
	stderr := p.stderr.finish()
	p.usage.CPU = p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
	if verdict == nil {
		return p.usage, nil
	}
	return p.usage, fmt.Errorf("%w%s", verdict, p.evidence(stderr))
}

// evidence is what a bot's author needs to see beside a verdict.
func (p *process) evidence(stderr string) string {
	var b strings.Builder
	if p.question != "" {
		fmt.Fprintf(&b, "\nquestion: %s\nanswer: %s", words.Shorten(p.question, 300), words.Shorten(cmp.Or(p.answer, "(none)"), 200))
	}
	if p.asked > 1 {
		b.WriteString("\nquestions do not come game by game: if the bot passes the replay, it keeps state between them")
	}
	if stderr != "" {
		b.WriteString("\nthe end of its standard error:\n  " + strings.ReplaceAll(stderr, "\n", "\n  "))
	}
	return b.String()
}

func fault(status results.Status, format string, args ...any) error {
	return &bench.Fault{Status: status, Message: fmt.Sprintf(format, args...)}
}

// nonsense turns an error in reading an answer into a verdict.
func nonsense(err error) error {
	if err == nil {
		return nil
	}
	return fault(results.Protocol, "its answer makes no sense: %v; start other lines with # or write them to standard error", err)
}

func unasked(line string) error {
	return fault(results.Protocol, "it wrote %.60q, which nobody asked for: write one line for each question, and start other lines with # or write them to standard error", line)
}
