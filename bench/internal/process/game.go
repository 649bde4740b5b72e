package process

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/child"
	"github.com/puzzlelab/puzzlelab/internal/lazy"
)

// How long a player must be silent before the lab takes its turn for over.
const (
	idleTime    = time.Millisecond       // it has answered, and all its threads wait for something
	unknownTime = 20 * time.Millisecond  // it has answered, and the system does not tell what it does
	readingTime = 200 * time.Millisecond // it has not answered, and one of its several threads reads
	settleTime  = 100 * time.Millisecond // the game is over, and it may have something to finish
)

// thoroughTime is how long a player is silent before all its threads are looked at.
const thoroughTime = 3 * time.Millisecond

// ErrEnded and ErrWaiting say why a player has printed all that it will for now.
var (
	ErrEnded   = errors.New("it ended")
	ErrWaiting = errors.New("it waits for input")
)

// A Game is one run of a player.
type Game struct {
	terminal *child.Terminal
	typed    bool
	timeout  time.Duration
	room     int // bytes that it may still write

	measured bool // its peak memory and the CPU time of all its processes are wanted
	peak     int64

	pid      int
	ctx      context.Context // a game lives within one call of Play
	deadline time.Time
	watcher  *child.Watcher
	memory   int64
	checked  time.Time // when its memory was last looked at

	buffer     [4096]byte
	pending    bytes.Buffer // printed, and not yet given to the referee
	stderr     ending
	transcript transcript
	activity   child.Activity // when it was last looked at
}

func (g *Game) start(ctx context.Context, l *child.Launcher, args []string, memory int64) (err error) {
	if g.pid, err = g.terminal.Start(l, args, g.typed); err != nil {
		return err
	}
	g.ctx, g.memory, g.checked = ctx, memory, time.Now()
	g.deadline, g.watcher = g.checked.Add(g.timeout), child.Watch(g.pid)
	return nil
}

// errLimit marks a failure that was slow to come, since the player ran into a limit.
var errLimit = errors.New("")

// Send writes to the player's input.
func (g *Game) Send(text string) {
	g.transcript = append(g.transcript, passage{"> ", text})
	g.terminal.Send(text)
}

// Await returns what the player prints until its turn is over. That is when it has
// answered, as the given function judges, and has come to rest. It does not go by
// newlines: a prompt has none, and a second line may belong to the same turn.
//
// If the player will print no more although it has not answered, the text comes with
// ErrEnded or ErrWaiting.
func (g *Game) Await(answered func(text string) bool) (text string, err error) {
	defer func() { text = g.take() }()
	restingSince := time.Now()
	for wait := thoroughTime; ; {
		printed, err := g.receive(wait)
		if err != nil {
			return "", err
		}
		g.activity = g.look(!printed && wait >= thoroughTime)
		wait = min(2*wait, 10*time.Millisecond)
		if printed {
			wait = 100 * time.Microsecond
		}
		// What it wrote just before it came to rest may still be on its way.
		for more := g.activity != child.Busy; more; printed = printed || more {
			if more, err = g.receive(0); err != nil {
				return "", err
			}
		}
		if printed || g.activity == child.Busy {
			restingSince = time.Now()
		}
		if g.activity == child.Busy {
			continue
		}
		hasAnswered := answered(g.text())
		if !hasAnswered && g.activity == child.Reading && g.watcher.Activity() == child.Stuck {
			g.activity = child.Stuck
		}
		if over, err := g.turnIsOver(time.Since(restingSince), hasAnswered); over {
			return "", err
		}
	}
}

func (g *Game) look(thorough bool) child.Activity {
	if g.terminal.Ending() != nil {
		return child.Ended
	}
	switch activity := g.watcher.Expected(); {
	case thorough || activity == child.Idle:
	case activity == child.Unknown:
		return child.Busy // it may be ending
	default:
		return activity
	}
	return g.watcher.Activity()
}

func (g *Game) turnIsOver(rested time.Duration, answered bool) (bool, error) {
	switch activity := g.activity; {
	case answered:
		return activity >= child.Reading || activity == child.Idle && rested >= idleTime || rested >= unknownTime, nil
	case activity == child.Ended:
		return true, ErrEnded
	case activity == child.Stuck && (!g.typed || rested >= unknownTime), activity == child.Reading && rested >= readingTime:
		return true, ErrWaiting
	}
	return false, nil
}

// SeemedToWait reports whether the player was at rest when it was last looked at.
func (g *Game) SeemedToWait() bool { return g.activity != child.Busy && !g.ended() }

func (g *Game) ended() bool { return g.activity == child.Ended }

// Finish closes the player's input, and returns all that it prints until it ends.
func (g *Game) Finish() (string, error) {
	g.terminal.EndInput()
	text, err := g.Await(func(string) bool { return false })
	for errors.Is(err, ErrWaiting) { // it has yet to see the end of its input, or reads another
		var more string
		more, err = g.Await(func(string) bool { return false })
		text += more
	}
	if errors.Is(err, ErrEnded) {
		return text, nil
	}
	return text, err
}

// receive takes in what the player writes within some time, and checks the limits.
func (g *Game) receive(wait time.Duration) (printed bool, err error) {
	if g.measured && g.terminal.Ending() == nil {
		g.peak, wait = max(g.peak, child.Peak(g.pid)), min(wait, time.Millisecond)
	}
	received := g.terminal.Receive(wait, g.buffer[:], &g.pending, &g.stderr)
	g.room -= received
	switch {
	case g.ctx.Err() != nil:
		return false, g.ctx.Err()
	case g.room < 0:
		return false, harness.Faultf(results.Protocol, "it floods its output: one game may write about %d MiB", gameOutput>>20)
	case time.Now().After(g.deadline):
		return false, fmt.Errorf("%w%w", errLimit, harness.Faultf(results.Timeout, "the game is not over within %v; if the player is only slow, raise --bot-timeout", g.timeout))
	}
	if time.Since(g.checked) >= child.CheckInterval && g.terminal.Ending() == nil {
		g.checked = time.Now()
		if err := child.Check(g.pid, g.memory); err != nil {
			return false, fmt.Errorf("%w%w", errLimit, overLimit(err))
		}
	}
	return received > 0, nil
}

// colours matches the sequences with which programs steer a terminal.
var colours = lazy.Regexp(`\x1b\[[0-9;?]*[A-Za-z]`)

func (g *Game) text() string {
	if text := g.pending.String(); !strings.Contains(text, "\x1b") {
		return text
	}
	return colours().ReplaceAllString(g.pending.String(), "")
}

func (g *Game) take() string {
	text := g.text()
	g.pending.Reset()
	g.transcript = append(g.transcript, passage{"< ", text})
	return text
}

// settles gives a player whose game is over a moment to end or to wait for another, and
// reports whether it did.
func (g *Game) settles() bool {
	if g.ended() {
		return true
	}
	g.deadline = time.Now().Add(settleTime)
	_, err := g.Await(func(string) bool { return true })
	return err == nil
}

// end kills the game's processes, and returns their CPU time and whether the terminal is
// empty for another game.
func (g *Game) end() (cpu time.Duration, empty bool) {
	if g.measured && g.terminal.Ending() == nil {
		cpu = child.CPUSoFar(g.pid)
	}
	ending := g.terminal.Kill()
	cpu, g.peak = max(cpu, ending.CPU), max(g.peak, ending.Peak)
	for tries := 0; tries < 32 && !empty; tries++ {
		empty = g.terminal.Receive(0, g.buffer[:], &g.pending, &g.stderr) == 0
	}
	g.watcher.Close()
	return cpu, empty && !g.typed
}

// explain adds to a failure what the player's author needs to see.
func (g *Game) explain(failure error, advice string) error {
	if crash := g.crash(); crash != "" {
		failure = fmt.Errorf("%w (%s)", failure, crash)
	}
	if advice != "" {
		advice = "\n" + advice
	}
	return fmt.Errorf("%w%s%s%s", failure, g.transcript, &g.stderr, advice)
}

// Blame returns the failure of a player whose answer, given before it ended, is missing
// or wrong: a crash if it has a failing exit status, and otherwise the given fault.
func (g *Game) Blame(fault error) error {
	if fault == nil || g.crash() == "" {
		return fault
	}
	return harness.Faultf(results.Crashed, "%v", fault)
}

// crash returns the failing status with which the player ended by itself, or "".
func (g *Game) crash() string {
	if !g.ended() {
		return ""
	}
	return g.terminal.Ending().Failure
}
