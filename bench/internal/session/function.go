package session

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/process"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Function is called through its language's adapter, which is started again whenever a call has ended it.
type Function struct {
	Subject
	members []string // that are wanted of an object in its result

	mu       sync.Mutex // held for a call, and to stop
	built    *build
	adapter  *Bot
	usage    harness.Usage
	timedOut bool
}

// A build is the adapter's command, and the folder of what was compiled for it.
type build struct {
	command, reads []string
	dir            string
	err            error
}

// Close implements io.Closer.
func (b *build) Close() error { return os.RemoveAll(b.dir) }

// NewFunction returns a function that has not been started. If findDialogue is not nil, it finds out by trials how
// to call it.
func NewFunction(s *outside.Source, findDialogue func(context.Context) outside.Dialogue, members ...string) *Function {
	return &Function{Subject: Subject{Source: *s, origin: s, findDialogue: findDialogue}, members: members}
}

// Start implements harness.Program.
func (f *Function) Start(ctx context.Context) error {
	err := f.build(ctx)
	if err != nil || f.findDialogue == nil {
		return err
	}
	err = f.learn(ctx)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.adapter != nil { // what the trials took is not the function's time
		_ = f.stopAdapter(ctx, errors.New("the trials are over"))
	}
	f.usage, f.timedOut = harness.Usage{}, false
	return err
}

// build compiles the function, once for all the workloads of a run.
func (f *Function) build(ctx context.Context) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.built, _ = f.origin.Kept.(*build); f.built == nil {
		function := process.Function{File: f.Words[0], Name: f.Words[1]}
		_, missing := exec.LookPath(function.Tool())
		dir, err := os.MkdirTemp("", "puzzlelab-function-")
		if err := cmp.Or(missing, err); err != nil {
			return errors.Join(fmt.Errorf("%w: %w", harness.ErrNotStarted, err), os.RemoveAll(dir))
		}
		f.built = &build{dir: dir}
		f.built.command, f.built.reads, f.built.err = function.Adapt(ctx, f.Options, dir, f.members)
		f.origin.Kept = f.built
	}
	if f.built.err != nil {
		return harness.Faultf(results.BuildFailed, "%v", f.built.err)
	}
	return nil
}

// A Call is one call of a function.
type Call struct {
	Arguments []any
	Seed      string        // for its random choices
	Timeout   time.Duration // if it is not the function's own
	Output    int           // as in a Setup
}

// CallWith returns the call that a setup asks for: its arguments are filled in, and passed as numbers if they are.
func CallWith(setup Setup) Call {
	return Call{Timeout: setup.Timeout, Output: setup.Output, Seed: fmt.Sprint(setup.Values), Arguments: lists.Map(setup.Dialogue.Arguments, func(template string) any {
		text := setup.Values.Fill(template)
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return n
		}
		return text
	})}
}

// A Result is what a call gave.
type Result struct {
	Value   any // nil, a bool, a string, a json.Number, or a list of such values
	Printed string
}

// ErrMisfit marks a call with other arguments than the function takes, and ErrRefused one that it failed on purpose.
var (
	ErrMisfit  = errors.New("")
	ErrRefused = errors.New("")
)

// Call calls the function. An error names the call.
func (f *Function) Call(ctx context.Context, c Call) (r Result, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	line, err := f.ask(ctx, c)
	var answer [2]any
	if err == nil {
		decoder := json.NewDecoder(strings.NewReader(line))
		decoder.UseNumber()
		r.Printed, err = f.adapter.printed.String(), decoder.Decode(&answer)
	}
	switch text := strings.TrimSpace(fmt.Sprint(answer[1])); {
	case err != nil:
	case answer[0] == "value":
		r.Value = answer[1]
		return r, nil
	case answer[0] == "misfit":
		err = fmt.Errorf("%w%w", ErrMisfit, harness.Faultf(results.Protocol, "it takes other arguments: %s", text))
	case answer[0] == "refusal":
		err = fmt.Errorf("%wit fails: %s", ErrRefused, words.Shorten(text, 600))
	default:
		err = fmt.Errorf("it fails: %s", words.Shorten(text, 600))
	}
	return r, fmt.Errorf("%s(%s): %w", f.Words[1], words.Shorten(Show(c.Arguments...), 200), err)
}

func (f *Function) ask(ctx context.Context, c Call) (answer string, err error) {
	if f.adapter == nil {
		s := f.Source
		s.Flag, s.Words, s.Sandbox = outside.Bot, f.built.command, s.Sandbox.With(f.built.reads, nil)
		f.adapter = NewBot(s, "")
		f.adapter.adapted = true
		if err := f.adapter.Start(ctx); err != nil {
			f.adapter = nil
			return "", err
		}
	}
	limit := cmp.Or(f.Timeout, DefaultTimeout)
	if f.timedOut && f.Timeout == 0 {
		limit = gameTime // an endless loop is waited for in full only once
	}
	limit = min(limit, cmp.Or(c.Timeout, limit))
	f.adapter.timeout, f.adapter.session.late = limit, lateFault("the call", limit)
	f.adapter.flood = gameMiB<<20 + c.Output
	question, _ := json.Marshal([]any{c.Arguments, c.Seed}) // they are numbers, texts and lists
	if answer, err = f.adapter.Ask(ctx, string(question), 256<<20); err != nil {
		f.timedOut = f.timedOut || Overran(err)
		return "", f.stopAdapter(ctx, err)
	}
	return answer, nil
}

func (f *Function) stopAdapter(ctx context.Context, failure error) error {
	usage, err := f.adapter.Stop(ctx, failure)
	usage.CPU, usage.Peak = usage.CPU+f.usage.CPU, max(usage.Peak, f.usage.Peak)
	f.adapter, f.usage = nil, usage
	return err
}

// Stop implements harness.Program.
func (f *Function) Stop(ctx context.Context, failure error) (harness.Usage, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.adapter != nil {
		failure = cmp.Or(failure, f.stopAdapter(ctx, failure))
	}
	if f.Workloads == 0 { // no run will release it
		f.origin.Release()
	}
	f.report(&f.usage)
	return f.usage, failure
}

// Flags implements harness.Program.
func (f *Function) Flags() []string { return append(f.Source.Flags(), f.origin.Dialogue.Flags()...) }

// Show writes some values as a list of arguments.
func Show(values ...any) string {
	text, _ := json.Marshal(values) // they have come from JSON, or are to become it
	return strings.ReplaceAll(string(text[1:len(text)-1]), ",", ", ")
}

// Leaves returns all that is not a list in a value, in order.
func Leaves(value any) []any {
	if list, ok := value.([]any); ok {
		return slices.Concat(lists.Map(list, Leaves)...)
	}
	return []any{value}
}
