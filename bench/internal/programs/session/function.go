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
	Base
	members []string // that are wanted of an object in its result

	mu       sync.Mutex       // held for a call, and to stop
	adapter  *connection      // nil until the first call, and after one that has ended it
	protocol *adapterProtocol // of that
	usage    harness.Usage
	timedOut bool
}

// A build is the adapter's command, and the folder of what was compiled for it.
type build struct {
	command, reads []string
	dir            string
	err            error
}

// NewFunction returns a function that has not been started. If findDialogue is not nil, it finds out by trials how
// to call it.
func NewFunction(p *Program, findDialogue func(context.Context) Dialogue, members ...string) *Function {
	return &Function{
		Base:    Base{Program: p, Dialogue: Dialogue{Hints: p.Hints}, findDialogue: findDialogue},
		members: members,
	}
}

// Start implements harness.Program.
func (f *Function) Start(ctx context.Context) error {
	err := f.compile(ctx)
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

// compile builds the function, once for all the workloads of a run.
func (f *Function) compile(ctx context.Context) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.build == nil {
		function := process.Function{File: f.Words[0], Name: f.Words[1]}
		_, missing := exec.LookPath(function.Tool())
		dir, err := os.MkdirTemp("", "puzzlelab-function-")
		if err := cmp.Or(missing, err); err != nil {
			return errors.Join(fmt.Errorf("%w: %w", harness.ErrNotStarted, err), os.RemoveAll(dir))
		}
		f.build = &build{dir: dir}
		f.build.command, f.build.reads, f.build.err = function.Adapt(ctx, f.Options, dir, f.members)
	}
	if f.build.err != nil {
		return buildFault(f.build.err)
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
	arguments := lists.Map(setup.Dialogue.Arguments, func(template string) any {
		text := setup.Values.Fill(template)
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return n
		}
		return text
	})
	return Call{Arguments: arguments, Seed: fmt.Sprint(setup.Values), Timeout: setup.Timeout, Output: setup.Output}
}

// A Result is what a call gave.
type Result struct {
	Value   any // nil, a bool, a string, a json.Number, or a list of such values
	Printed string
}

// ErrWrongArguments is the cause of the failure of a call with other arguments than the function takes.
var ErrWrongArguments = errors.New("it takes other arguments")

// A RefusalError says that a function has failed on purpose, in the way that is usual in its language.
type RefusalError struct {
	Text string // in its own words
}

// Error quotes the function.
func (e *RefusalError) Error() string { return "it fails: " + e.Text }

// Refused reports whether an error is a function's refusal.
func Refused(err error) bool {
	_, ok := errors.AsType[*RefusalError](err)
	return ok
}

// Call calls the function. An error names the call.
func (f *Function) Call(ctx context.Context, c Call) (r Result, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	line, err := f.ask(ctx, c)
	if err == nil {
		r.Printed = f.protocol.printed.String()
		r.Value, err = parseOutcome(line)
	}
	if err != nil {
		return r, fmt.Errorf("%s(%s): %w", f.Words[1], words.Shorten(Show(c.Arguments...), 200), err)
	}
	return r, nil
}

// parseOutcome returns the value or the error in an adapter's answer, such as ["value",[1,2]].
func parseOutcome(line string) (value any, err error) {
	var outcome [2]any
	decoder := json.NewDecoder(strings.NewReader(line))
	decoder.UseNumber()
	if err := decoder.Decode(&outcome); err != nil {
		return nil, err
	}
	if outcome[0] == "value" {
		return outcome[1], nil
	}
	text := strings.TrimSpace(fmt.Sprint(outcome[1]))
	switch outcome[0] {
	case "misfit":
		err = harness.WithCause(harness.Faultf(results.Protocol, "it takes other arguments: %s", text),
			ErrWrongArguments)
	case "refusal":
		err = &RefusalError{words.Shorten(text, 600)}
	default:
		err = fmt.Errorf("it fails: %s", words.Shorten(text, 600))
	}
	return nil, harness.WithCause(err, outside.MissingLibraryIn(text))
}

func (f *Function) ask(ctx context.Context, c Call) (answer string, err error) {
	if f.adapter == nil {
		if err := f.startAdapter(ctx); err != nil {
			return "", err
		}
	}
	timeout := cmp.Or(f.Timeout, DefaultTimeout)
	if f.timedOut && f.Timeout == 0 {
		timeout = gameTime // an endless loop is waited for in full only once
	}
	if c.Timeout > 0 {
		timeout = min(timeout, c.Timeout)
	}
	f.adapter.setTimeout(timeout, timeoutFault("the call", timeout))
	f.protocol.maxPrinted = gameMiB<<20 + c.Output
	question, _ := json.Marshal([]any{c.Arguments, c.Seed}) // they are numbers, texts and lists
	answer, err = f.adapter.ask(ctx, string(question), 256<<20)
	if err != nil {
		f.timedOut = f.timedOut || TimedOut(err)
		return "", f.stopAdapter(ctx, err)
	}
	return answer, nil
}

func (f *Function) startAdapter(ctx context.Context) (err error) {
	spec := f.Spec
	spec.Kind, spec.Words = outside.Bot, f.build.command
	spec.Sandbox = spec.Sandbox.With(f.build.reads, nil)
	f.protocol = new(adapterProtocol)
	f.adapter, err = connect(ctx, spec, f.protocol)
	return err
}

// stopAdapter ends the adapter, and adds its usage to that of the earlier ones.
func (f *Function) stopAdapter(ctx context.Context, failure error) error {
	usage, err := f.adapter.close(ctx, failure)
	usage.CPU += f.usage.CPU
	usage.Peak = max(usage.Peak, f.usage.Peak)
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
	f.report(&f.usage)
	return f.usage, failure
}

// Flags implements harness.Program.
func (f *Function) Flags() []string { return append(f.Spec.Flags(), f.Hints.Flags()...) }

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
