package bot

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
)

const (
	shortAnswer = 1 << 20  // the longest line, where the answer is a few words
	floodBytes  = 64 << 20 // of comments or standard error, for one question
)

// ask sends a question and returns the answer, of at most longest bytes.
func (p *process) ask(ctx context.Context, question string, longest int) (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	began := time.Now()
	answer, err := p.exchange(ctx, question, longest)
	if err == nil {
		p.recall.consider(question, answer, time.Since(began))
	}
	return answer, err
}

func (p *process) exchange(ctx context.Context, question string, longest int) (answer string, err error) {
	p.deadline.Reset(p.Timeout)
	p.slow.Reset(slowTime)
	p.waiting.Store(true)
	defer p.waiting.Store(false)
	p.stderr.forgive()

	if p.asked > 0 {
		if err := p.expectSilence(); err != nil {
			return "", err
		}
	}
	p.question, p.answer = question, ""
	if p.asked++; p.asked == 1 && p.greeting != "" {
		p.send(p.greeting)
	}
	if p.send(question); p.asked == 1 {
		p.awaitStartup()
	}
	p.answer, err = p.readLine(longest)
	return p.answer, cmp.Or(ctx.Err(), p.explain(err))
}

// send writes a line. If the bot has gone, the read that follows will say how.
func (p *process) send(line string) {
	p.log("> ", line)
	_, _ = io.WriteString(p.input, line+"\n")
}

func (p *process) log(direction, line string) {
	if p.Log != nil {
		_, _ = fmt.Fprintf(p.Log, "%s %s%s\n", p.Name, direction, line)
	}
}

// awaitStartup times how long the bot takes to read its first input, where the
// system can tell.
func (p *process) awaitStartup() {
	began := time.Now()
	for unread(p.input) > 0 && unread(p.output) == 0 {
		select {
		case <-p.exited:
			return
		case <-time.After(200 * time.Microsecond):
		}
	}
	p.usage.Startup = time.Since(began)
}

// expectSilence fails if more than comments has come since the last answer.
func (p *process) expectSilence() error {
	for skipped := 0; p.reader.Buffered() > 0 || unread(p.output) > 0; {
		first, err := p.reader.Peek(1)
		switch {
		case err != nil:
			return p.explain(err)
		case skipped > floodBytes:
			return errFlood()
		case len(bytes.TrimSpace(first)) == 0:
			n, _ := p.reader.Discard(1)
			skipped += n
		case first[0] == '#':
			comment, err := p.rawLine(shortAnswer)
			if err != nil {
				return p.explain(err)
			}
			skipped += len(comment)
		default:
			stray, _ := p.reader.Peek(p.reader.Buffered())
			line, _, _ := strings.Cut(string(stray), "\n")
			p.log("< ", line)
			return unasked(strings.TrimSpace(line))
		}
	}
	return nil
}

// readLine returns the next line that is neither blank nor a comment.
func (p *process) readLine(longest int) (string, error) {
	for skipped := 0; skipped <= floodBytes; {
		line, err := p.rawLine(longest)
		if err != nil || line != "" && line[0] != '#' {
			return line, err
		}
		skipped += len(line) + 16 // so that a flood of empty lines is soon over too
	}
	return "", errFlood()
}

func (p *process) rawLine(longest int) (string, error) {
	var line strings.Builder
	for line.Len() <= longest {
		part, err := p.reader.ReadSlice('\n')
		if line.Write(part); errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && (line.Len() == 0 || !errors.Is(err, io.EOF)) {
			return "", err
		}
		text := strings.TrimSpace(strings.TrimPrefix(line.String(), "\uFEFF"))
		if text != "" {
			p.log("< ", text)
		}
		return text, nil
	}
	return "", fault(results.Protocol, "it floods its output: a line is longer than %d bytes", longest)
}

func errFlood() error {
	return fault(results.Protocol, "it floods its output with comments or blank lines, and gives no answer")
}

// explain turns a failed read into the reason for it.
func (p *process) explain(err error) error {
	if _, isFault := errors.AsType[*bench.Fault](err); err == nil || isFault {
		return err
	}
	select {
	case <-p.exited:
	case <-time.After(quitTime):
		return fault(results.Crashed, "it closed its output before answering")
	}
	select {
	case cause := <-p.cause:
		return cmp.Or(cause, err)
	default:
		return fault(results.Crashed, "it ended before answering (%v)", p.cmd.ProcessState)
	}
}
