package bench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// A Fault is a verdict against a strategy. A strategy may return one itself, to
// choose its status; any other error counts as a crash.
type Fault struct {
	Status  results.Status
	Message string
}

// Error returns the message.
func (f *Fault) Error() string { return f.Message }

func faultf(status results.Status, format string, args ...any) *Fault {
	return &Fault{status, fmt.Sprintf(format, args...)}
}

func asFault(err error) *Fault {
	if fault, ok := errors.AsType[*Fault](err); ok && fault.Status.Failed() {
		return &Fault{fault.Status, err.Error()}
	}
	return &Fault{results.Crashed, err.Error()}
}

// A Worker is a strategy that counts its work, in its puzzle's own unit. The count
// must be the same on any machine and for any number of threads.
type Worker interface {
	Work() int64
}

// A Program is a strategy that runs in another process. It is asked one question at
// a time. Package bot implements it.
type Program interface {
	// Start is called before the first question.
	Start(ctx context.Context) error
	// Stop ends the program, whatever has happened. It is given the referee's
	// verdict, or nil, and returns the final one, with what it knows added.
	Stop(ctx context.Context, verdict error) (Usage, error)
	// Flags returns the command-line flags that name the program.
	Flags() []string
}

// Usage is what a Program reports of itself when it stops.
type Usage struct {
	Startup       time.Duration // the part of the questions' time that went on starting
	Spawn         time.Duration // and the time that Start took
	CPU           time.Duration
	NotRepeatable string // how it answered the same question in two ways, if it did
}

// A trial is one evaluation of a strategy.
type trial struct {
	Options
	first    bool
	progress func(done int64)

	// These can be read while the strategy runs, or after it was abandoned.
	at     atomic.Int64 // the instance being solved, in the referee's own numbering
	solver atomic.Pointer[any]

	// These are for the referee to fill in.
	watch         stopwatch
	score         *results.Score
	detail        *results.Detail
	sample        results.Sample
	work          int64
	notRepeatable string
}

func newTrial(options Options) *trial {
	options.Threads = options.threads()
	return &trial{Options: options, first: true, progress: func(int64) {}}
}

// hire builds a strategy, on the clock, and starts it if it is a program.
func hire[S any](ctx context.Context, t *trial, build func() S) (S, error) {
	t.watch.start()
	solver := build()
	t.watch.stop()
	t.solver.Store(new(any(solver)))
	if program, ok := t.program(); ok {
		t.watch, t.Threads = stopwatch{wallOnly: true}, 1
		return solver, program.Start(ctx)
	}
	return solver, nil
}

func (t *trial) hired() any {
	if solver := t.solver.Load(); solver != nil {
		return *solver
	}
	return nil
}

func (t *trial) program() (Program, bool) {
	program, ok := t.hired().(Program)
	return program, ok
}

func (t *trial) kind(job Job) results.Kind {
	if _, ok := t.program(); ok {
		return results.Bot
	}
	return job.entry.Kind
}

// flags returns the flags that select the trial's strategy on the command line.
func (t *trial) flags(name string) []string {
	if outside, ok := t.hired().(interface{ Flags() []string }); ok {
		return outside.Flags()
	}
	return []string{"--strategy", name}
}

// grace is how long a strategy has to return once its context has ended.
const grace = 300 * time.Millisecond

var errAbandoned = errors.New("it ignored its context and was abandoned")

// guard runs a referee so that no panic or endless loop of the strategy's can take
// the lab with it.
func (t *trial) guard(parent context.Context, referee func(context.Context, *trial) error) error {
	ctx, cancel := context.WithCancel(parent)
	if t.Timeout > 0 {
		cancel()
		ctx, cancel = context.WithTimeout(parent, t.Timeout)
	}
	defer cancel()

	done := make(chan error, 1)
	go shield(func() error { return referee(ctx, t) }, func(err error) { done <- err })
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case err = <-done:
		case <-time.After(grace):
			err = errAbandoned
		}
	}
	if ctx.Err() != nil && parent.Err() == nil {
		late := faultf(results.Timeout, "not finished within the time-out of %v", t.Timeout)
		if errors.Is(err, errAbandoned) {
			err = fmt.Errorf("%w; %w", late, err)
		} else {
			err = late
		}
	}
	err = t.finish(ctx, err)
	if parent.Err() != nil {
		return parent.Err()
	}
	return err
}

// finish stops a program, and completes the figures of a trial that went well.
func (t *trial) finish(ctx context.Context, err error) error {
	var usage Usage
	if program, ok := t.program(); ok {
		usage, err = program.Stop(ctx, err)
	}
	if err != nil {
		return err
	}
	t.sample, t.notRepeatable = t.watch.sample, usage.NotRepeatable
	t.sample.Threads, t.sample.Startup = t.Threads, usage.Spawn+usage.Startup
	t.sample.Wall = max(t.sample.Wall-usage.Startup, 0)
	t.sample.CPU = max(t.sample.CPU, 0) + usage.CPU
	if worker, ok := t.hired().(Worker); ok {
		t.work = max(worker.Work(), 0)
	}
	return nil
}

// shield calls a strategy's code and then report, even if that code panics or ends
// its goroutine.
func shield(call func() error, report func(error)) {
	var err error
	returned := false
	defer func() {
		if r := recover(); r != nil {
			err = faultf(results.Panic, "panic: %v%s", r, panicSite())
		} else if !returned {
			err = faultf(results.Panic, "it ended its goroutine without an answer")
		}
		report(err)
	}()
	err, returned = call(), true
}

// panicSite returns the place of the panic that is being recovered.
func panicSite() string {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	for {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.Contains(frame.Function, "(*Stream).Run") {
			return fmt.Sprintf(" (at %s:%d)", filepath.Base(frame.File), frame.Line)
		}
		if !more {
			return ""
		}
	}
}

// verdict is guard for a single instance: whatever went wrong with the strategy
// comes back as a *Fault.
func (t *trial) verdict(ctx context.Context, referee func(context.Context, *trial) error) error {
	err := t.guard(ctx, referee)
	if err == nil || ctx.Err() != nil {
		return err
	}
	return asFault(err)
}
