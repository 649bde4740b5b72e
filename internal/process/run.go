package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"
)

// Run runs a command to its end, with no input and within a time. It returns the start of what
// the command printed, and an error if it did not succeed.
func Run(ctx context.Context, words []string, o Options, timeout time.Duration) (output string, err error) {
	return runWithInput(ctx, words, o, timeout, "")
}

func runWithInput(
	ctx context.Context, words []string, o Options, timeout time.Duration, input string,
) (output string, err error) {
	l, err := Find(ctx, words[0], o)
	if err != nil {
		return "", err
	}
	defer l.Close()
	p, err := l.Start(words[1:], OnePipe)
	if err != nil {
		return "", err
	}
	p.Send(input)
	p.EndInput()
	ctx, stop := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it did not finish within %v", timeout))
	defer stop()
	var printed head
	for err == nil && p.Ending() == nil {
		_, err = p.Receive(time.Second, &printed, &printed)
		err = cmp.Or(err, context.Cause(ctx))
	}
	// A helper that it has left behind gets a moment to finish.
	for ended := time.Now(); err == nil && !p.OutputClosed() && time.Since(ended) < time.Second; {
		_, err = p.Receive(time.Second, &printed, &printed)
	}
	if err == nil && p.Ending().Failure != "" {
		err = errors.New(p.Ending().Failure)
	}
	p.End(false, &printed, &printed)
	return strings.TrimSpace(string(printed)), err
}

// InShell returns the words that have the system's shell run a command line.
func InShell(line string) []string {
	if runtime.GOOS == "windows" {
		return []string{"cmd", "/C", line}
	}
	return []string{"sh", "-c", line}
}

// A head keeps the first bytes that are written to it.
type head []byte

// Write implements io.Writer.
func (h *head) Write(data []byte) (int, error) {
	*h = append(*h, data[:min(len(data), 1<<14-len(*h))]...)
	return len(data), nil
}
