// Package coach helps a person with Numberley. It sets a secret, advises on a game
// that is played elsewhere, explains a guesser's losses, and reads codes and replies as
// people type them.
package coach

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/puzzlelab/puzzlelab/cmd/lab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A Dialogue reads a person's lines, from a terminal or a pipe, and answers them.
type Dialogue struct {
	in    io.Reader
	lines *bufio.Reader
	out   io.Writer
}

// NewDialogue returns a dialogue over two streams.
func NewDialogue(in io.Reader, out io.Writer) *Dialogue {
	return &Dialogue{in, bufio.NewReaderSize(in, 1<<12), out}
}

// printf leaves a failed write to be noticed at the next prompt.
func (d *Dialogue) printf(format string, args ...any) { _, _ = fmt.Fprintf(d.out, format, args...) }

// errQuit ends a dialogue cleanly.
var errQuit = errors.New("quit")

// ask returns the next line that is not blank, in lower case. At the end of the
// input, or if the person says so, it returns errQuit.
func (d *Dialogue) ask(ctx context.Context, prompt string) (string, error) {
	for {
		if _, err := fmt.Fprintf(d.out, "%s ", prompt); err != nil {
			return "", err
		}
		line, err := await(ctx, d.readLine)
		line = strings.ToLower(strings.TrimSpace(strings.TrimPrefix(width.Fold.String(line), "\uFEFF")))
		if !progress.IsTerminal(d.in) || err != nil {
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
func (d *Dialogue) readLine() (string, error) {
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

// Tell prints paragraphs.
func (d *Dialogue) Tell(paragraphs ...string) {
	for _, text := range paragraphs {
		d.printf("%s\n", sheet.Wrap(words.Visible(text)))
	}
}

// Repeat tells each turn in words, so that a person can see that it was understood.
func (d *Dialogue) Repeat(n numberley.Notation, turns ...numberley.Turn) {
	for _, turn := range turns {
		d.Tell(fmt.Sprintf("%s gets %s: %s.", turn.Guess, n.Format(turn.Reply), n.Words(turn.Reply)))
	}
}

// listCodes returns the first of some codes, separated by spaces.
func listCodes(codes []numberley.Code, most int) string {
	list := lists.Map(codes[:min(len(codes), most)], numberley.Code.String)
	if len(codes) > most {
		list = append(list, "and "+strconv.Itoa(len(codes)-most)+" more")
	}
	return strings.Join(list, " ")
}
