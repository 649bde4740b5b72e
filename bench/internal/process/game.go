package process

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/child"
)

// How long a player must be silent before the lab takes its turn for over.
const (
	idleTime    = time.Millisecond       // it has answered, and all its threads wait for something
	unknownTime = 20 * time.Millisecond  // it has answered, and the system does not tell what it does
	readingTime = 200 * time.Millisecond // it has not answered, and one of its several threads reads
	settleTime  = 100 * time.Millisecond // the game is over, and it may have something to finish
)

// ErrEnded and ErrWaiting say why a player has printed all that it will for now.
var (
	ErrEnded   = errors.New("it ended")
	ErrWaiting = errors.New("it waits for input")
)

// A Game is one run of a player.
type Game struct {
	cmd     *exec.Cmd
	typed   bool
	timeout time.Duration
	room    int // bytes that it may still write

	ctx      context.Context // a game lives within one call of Play
	abort    context.CancelCauseFunc
	deadline time.Time
	terminal *child.Terminal
	group    child.Group
	watcher  *child.Watcher
	meter    *child.Meter

	buffer     [4096]byte
	pending    bytes.Buffer // printed, and not yet given to the referee
	stderr     ending
	transcript transcript
	activity   child.Activity // when it was last looked at
}

func (g *Game) start(ctx context.Context, memory int64) (err error) {
	if g.terminal, g.group, err = child.StartOnTerminal(g.cmd, g.typed); err != nil {
		return err
	}
	g.ctx, g.abort = context.WithCancelCause(ctx)
	g.deadline, g.watcher = time.Now().Add(g.timeout), child.Watch(g.cmd.Process.Pid)
	g.meter = child.Limit(g.cmd.Process.Pid, memory, func(err error) {
		g.abort(fmt.Errorf("%w%w", errLimit, overLimit(err)))
		g.group.Kill()
	})
	return nil
}

// errLimit marks a failure that was slow to come, since the player ran into a limit.
var errLimit = errors.New("")

// Send writes to the player's input.
func (g *Game) Send(text string) {
	g.transcript = append(g.transcript, speech{"> ", text})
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
	for wait := 2 * time.Millisecond; ; {
		printed, err := g.receive(wait)
		if err != nil {
			return "", err
		}
		activity := child.Busy
		switch wait = min(2*wait, 10*time.Millisecond); {
		case g.terminal.Closed():
			activity = child.Ended
		case printed && g.watcher.Reads():
			activity = child.Reading
		case !printed:
			activity = g.watcher.Activity()
		}
		if printed {
			wait = 50 * time.Microsecond
		}
		if printed || activity == child.Busy {
			restingSince = time.Now()
		}
		g.activity = activity
		if activity == child.Busy {
			continue
		}
		// What it wrote just before it came to rest may still be on its way.
		before := g.pending.Len()
		for more := true; more; {
			if more, err = g.receive(0); err != nil {
				return "", err
			}
		}
		if activity < child.Reading && g.pending.Len() > before {
			restingSince = time.Now()
		}
		if over, err := g.turnIsOver(activity, time.Since(restingSince), answered(g.text())); over {
			return "", err
		}
	}
}

func (g *Game) turnIsOver(activity child.Activity, rested time.Duration, answered bool) (bool, error) {
	switch {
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
	output, messages := g.terminal.Receive(wait, g.buffer[:], &g.pending, &g.stderr)
	g.room -= output + messages
	switch {
	case g.ctx.Err() != nil:
		return false, context.Cause(g.ctx)
	case g.room < 0:
		return false, harness.Faultf(results.Protocol, "it floods its output: one game may write about %d MiB", gameOutput>>20)
	case time.Now().After(g.deadline):
		return false, fmt.Errorf("%w%w", errLimit, harness.Faultf(results.Timeout, "the game is not over within %v; if the player is only slow, raise --bot-timeout", g.timeout))
	}
	return output+messages > 0, nil
}

// colours matches the sequences with which programs steer a terminal.
var colours = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

func (g *Game) text() string {
	if text := g.pending.String(); !strings.Contains(text, "\x1b") {
		return text
	}
	return colours.ReplaceAllString(g.pending.String(), "")
}

func (g *Game) take() string {
	text := g.text()
	g.pending.Reset()
	g.transcript = append(g.transcript, speech{"< ", text})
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

// end kills the game's processes. After a failure, one that has closed its output first
// gets a moment to end, so that its own exit status is reported.
func (g *Game) end(failed bool) {
	g.meter.Stop()
	if failed && g.ended() {
		g.awaitExit()
	}
	g.group.Kill()
	_ = g.cmd.Wait()
	for tries := 0; failed && tries < 32; tries++ {
		if output, messages := g.terminal.Receive(0, g.buffer[:], &g.pending, &g.stderr); output+messages == 0 {
			break
		}
	}
	g.abort(nil)
	g.watcher.Close()
	g.terminal.Close()
}

// explain adds to a failure what the player's author needs to see.
func (g *Game) explain(failure error, advice string) error {
	if g.ended() && !g.cmd.ProcessState.Success() {
		failure = fmt.Errorf("%w (%v)", failure, g.cmd.ProcessState)
	}
	if advice != "" {
		advice = "\n" + advice
	}
	return fmt.Errorf("%w%s%s%s", failure, g.transcript, &g.stderr, advice)
}

// awaitExit gives a player that has closed its output a moment to end by itself.
func (g *Game) awaitExit() {
	defer time.AfterFunc(settleTime, g.group.Kill).Stop()
	_ = g.cmd.Wait() // the exit status is read from ProcessState
}

// Blame returns the failure of a player whose answer, given before it ended, is missing
// or wrong: a crash if it has a failing exit status, and otherwise the given fault.
func (g *Game) Blame(fault error) error {
	if fault == nil || !g.ended() {
		return fault
	}
	g.awaitExit()
	if g.cmd.ProcessState.Success() {
		return fault
	}
	return harness.Faultf(results.Crashed, "%v", fault)
}
