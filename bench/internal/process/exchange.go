package process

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

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/child"
)

// ShortAnswer is the longest line that is read where the answer is a few words.
const ShortAnswer = 1 << 20

// floodBytes is the most that a bot may write for one question in comments, or on
// its standard error.
const floodBytes = 64 << 20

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
	b.deadline.Reset(b.timeout)
	b.exchanges.Add(1)
	b.slow.Reset(lookTime)
	b.waiting.Store(true)
	defer b.waiting.Store(false)
	b.stderr.resetCount()

	if b.asked > 0 {
		if err := b.expectSilence(); err != nil {
			return "", err
		}
	}
	b.question, b.answer = question, ""
	b.asked++
	if b.asked == 1 && b.greeting != "" {
		b.send(b.greeting)
	}
	b.send(question)
	if b.asked == 1 {
		b.awaitStartup()
	}
	b.answer, err = b.readLine(longest)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	return b.answer, b.explain(err)
}

// send writes a line. If the bot has gone, the read that follows will say how.
func (b *Bot) send(line string) {
	b.log("> ", line)
	if _, err := io.WriteString(b.input, line+"\n"); err != nil {
		b.unsent.Store(true)
	}
}

func (b *Bot) log(direction, line string) {
	if b.Log != nil {
		_, _ = fmt.Fprintf(b.Log, "%s %s%s\n", b.Name, direction, line)
	}
}

// awaitStartup times how long the bot takes to read its first input, where the
// system can tell.
func (b *Bot) awaitStartup() {
	began := time.Now()
	for child.Unread(b.input) > 0 && child.Unread(b.output) == 0 && !child.OtherEndClosed(b.output) {
		select {
		case <-b.exited:
			return
		case <-time.After(200 * time.Microsecond):
		}
	}
	b.usage.Startup = time.Since(began)
}

// expectSilence fails if more than comments has come since the last answer.
func (b *Bot) expectSilence() error {
	for skipped := 0; b.reader.Buffered() > 0 || child.Unread(b.output) > 0; {
		first, err := b.reader.Peek(1)
		switch {
		case err != nil:
			return b.explain(err)
		case skipped > floodBytes:
			return errFlood()
		case len(bytes.TrimSpace(first)) == 0:
			n, _ := b.reader.Discard(1)
			skipped += n
		case first[0] == '#':
			comment, err := b.rawLine(ShortAnswer)
			if err != nil {
				return b.explain(err)
			}
			skipped += len(comment)
		default:
			stray, _ := b.reader.Peek(b.reader.Buffered())
			line, _, _ := strings.Cut(string(stray), "\n")
			b.log("< ", line)
			return unasked(strings.TrimSpace(line))
		}
	}
	return nil
}

// readLine returns the next line that is neither blank nor a comment.
func (b *Bot) readLine(longest int) (string, error) {
	for skipped := 0; skipped <= floodBytes; {
		line, err := b.rawLine(longest)
		if err != nil || line != "" && line[0] != '#' {
			return line, err
		}
		skipped += len(line) + 16 // so that a flood of empty lines is soon over too
	}
	return "", errFlood()
}

func (b *Bot) rawLine(longest int) (string, error) {
	var line strings.Builder
	for line.Len() <= longest {
		part, err := b.reader.ReadSlice('\n')
		line.Write(part)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && (line.Len() == 0 || !errors.Is(err, io.EOF)) {
			if line.Len() > 0 {
				return strings.TrimSpace(line.String()) + " (with no newline)", err
			}
			return "", err
		}
		text := strings.TrimSpace(strings.TrimPrefix(line.String(), "\uFEFF"))
		if text != "" {
			b.log("< ", text)
		}
		return text, nil
	}
	return "", harness.Faultf(results.Protocol, "it floods its output: a line is longer than %d bytes", longest)
}

func errFlood() error {
	return harness.Faultf(results.Protocol, "it floods its output with comments or blank lines, and gives no answer")
}

// explain turns a failed read into the reason for it.
func (b *Bot) explain(err error) error {
	if _, isFault := errors.AsType[*harness.Fault](err); err == nil || isFault {
		return err
	}
	select {
	case <-b.exited:
	case <-time.After(quitTime):
		return harness.Faultf(results.Crashed, "it closed its output before answering")
	}
	select {
	case cause := <-b.cause:
		return cmp.Or(cause, err)
	default:
		return harness.Faultf(results.Crashed, "it ended before answering (%v)", b.cmd.ProcessState)
	}
}
