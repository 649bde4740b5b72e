package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"golang.org/x/text/width"
)

// A dialogue reads a person's lines, from a terminal or a pipe.
type dialogue struct {
	*lab
	lines *bufio.Reader
}

func (l *lab) newDialogue() *dialogue { return &dialogue{l, bufio.NewReaderSize(l.stdin, 1<<12)} }

// errQuit ends a dialogue cleanly.
var errQuit = errors.New("quit")

// ask returns the next line that is not blank, in lower case. At the end of the
// input, or if the person says so, it returns errQuit.
func (d *dialogue) ask(ctx context.Context, prompt string) (string, error) {
	for {
		if d.printf("%s ", prompt); d.stdout.err != nil {
			return "", d.stdout.err
		}
		line, err := await(ctx, d.readLine)
		line = strings.ToLower(strings.TrimSpace(strings.TrimPrefix(width.Fold.String(line), "\uFEFF")))
		if !isTerminal(d.stdin) || err != nil {
			d.printf("%s\n", words.Shorten(words.Visible(line), 80)) // as a terminal would have shown it
		}
		switch {
		case errors.Is(err, io.EOF), line == "quit", line == "q", line == "exit":
			return "", errQuit
		case err != nil, line != "":
			return line, err
		}
	}
}

// readLine keeps only the start of a line that is longer than any answer.
func (d *dialogue) readLine() (string, error) {
	start, more, err := d.lines.ReadLine()
	line := string(start)
	for more {
		_, more, _ = d.lines.ReadLine()
	}
	return line, err
}

// await waits for a read, unless the context ends first.
func await(ctx context.Context, read func() (string, error)) (string, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return text, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// tell prints a paragraph.
func (l *lab) tell(text string) { l.printf("%s\n", sheet.Wrap(words.Visible(text))) }

// listCodes returns the first of some codes, separated by spaces.
func listCodes(codes []numberley.Code, most int) string {
	var list []string
	for _, c := range codes[:min(len(codes), most)] {
		list = append(list, c.String())
	}
	if len(codes) > most {
		list = append(list, "and "+strconv.Itoa(len(codes)-most)+" more")
	}
	return strings.Join(list, " ")
}
