// Package trace puts into words how a built-in solver gets to its answer, by watching the solver itself.
package trace

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Trace is a tree of steps.
type Trace struct {
	Root     *Step
	ByLevels bool // as text it is listed level by level, as a breadth-first search goes
	Notes    []string
}

// A Step is something that a solver does, and the steps that it leads to.
type Step struct {
	Text  string
	Below []*Step
}

// add puts a step below another, and returns it.
func (s *Step) add(format string, args ...any) *Step {
	s.Below = append(s.Below, &Step{Text: fmt.Sprintf(format, args...)})
	return s.Below[len(s.Below)-1]
}

// maxSteps is about the most that a trace may have.
const maxSteps = 20_000

func tooLong(smaller string) error {
	return fmt.Errorf("--trace would have more than %d steps: use %s", maxSteps, smaller)
}

func noTrace(name string, traced []string) error {
	return fmt.Errorf("--trace does not apply to %s: it shows %s", name, words.List(traced))
}

// WriteText writes the trace for a terminal.
func (t Trace) WriteText(w io.Writer) error {
	var b strings.Builder
	var write func(s *Step, indent string)
	write = func(s *Step, indent string) {
		b.WriteString(indent + words.Visible(s.Text) + "\n")
		for _, below := range s.Below {
			write(below, indent+"  ")
		}
	}
	if !t.ByLevels {
		write(t.Root, "")
	}
	for level, steps := 0, []*Step{t.Root}; t.ByLevels && len(steps) > 0; level++ {
		var texts []string
		var next []*Step
		for _, s := range steps {
			texts, next = append(texts, s.Text), append(next, s.Below...)
		}
		b.WriteString(sheet.Wrap(fmt.Sprintf("level %d: %s", level, strings.Join(texts, " "))) + "\n")
		steps = next
	}
	for _, note := range t.Notes {
		b.WriteString(sheet.Wrap(words.Visible(note)) + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// WriteDOT writes the trace for Graphviz.
func (t Trace) WriteDOT(w io.Writer) error {
	var b strings.Builder
	b.WriteString("digraph trace {\n  rankdir=LR; ordering=out; node [shape=box, style=rounded, fontname=Helvetica];\n")
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	count := 0
	var write func(s *Step) (id int)
	write = func(s *Step) (id int) {
		id, count = count, count+1
		fmt.Fprintf(&b, "  n%d [label=\"%s\"];\n", id, escape.Replace(words.Visible(s.Text)))
		for _, below := range s.Below {
			child := write(below)
			fmt.Fprintf(&b, "  n%d -> n%d;\n", id, child)
		}
		return id
	}
	write(t.Root)
	_, err := io.WriteString(w, b.String()+"}\n")
	return err
}

// A spread is the tree of the states that a breadth-first search reaches. It stops the search at the limit on steps.
type spread struct {
	steps map[string]*Step
	root  *Step
	stop  func()
}

func newSpread(ctx context.Context, start string) (context.Context, *spread) {
	ctx, stop := context.WithCancel(ctx)
	root := &Step{Text: start}
	return ctx, &spread{map[string]*Step{start: root}, root, stop}
}

func (s *spread) reach(at, from string, isGoal bool) {
	if len(s.steps) > maxSteps {
		s.stop()
		return
	}
	s.steps[at] = s.steps[from].add("%s", at)
	if isGoal {
		s.steps[at].Text += "*"
	}
}

// trace returns what the search has reached. The note has a place for the number of states.
func (s *spread) trace(err error, smaller, note string) (Trace, error) {
	s.stop()
	if len(s.steps) > maxSteps {
		err = tooLong(smaller)
	}
	return Trace{Root: s.root, ByLevels: true, Notes: []string{fmt.Sprintf(note, len(s.steps))}}, err
}
