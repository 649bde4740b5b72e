package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/child"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// The limits on one game, unless the user sets others.
const (
	gameTime   = 10 * time.Second
	gameMemory = 1 << 30
	gameOutput = 4 << 20
)

// strayInterval is how often processes that have escaped from finished games are looked for.
const strayInterval = 250 * time.Millisecond

// A Player is a program that is started afresh for each game. Its games may be played at
// the same time. Whoever embeds it adds the Start of harness.Program, which calls Prepare.
type Player struct {
	outside.Strategy // its Dialogue is the one in use

	// Advice is added to the failure of a player with which no dialogue worked.
	Advice string
	// NotRepeatable is for the referee to say how the player answered the same question in two ways.
	NotRepeatable string

	launcher *child.Launcher
	finding  atomic.Int64 // the time that went on finding its dialogue
	cpu      atomic.Int64
	lingered atomic.Int64 // games in a row after which it neither ended nor waited

	starting sync.RWMutex // keeps the search for strays from a game that is not listed yet
	mu       sync.Mutex
	free     []*child.Terminal
	working  map[int]bool // the processes of the games in progress
	peak     int64
	searched time.Time // for strays
}

// NewPlayer returns a player that has not been prepared.
func NewPlayer(s outside.Strategy) *Player {
	return &Player{Strategy: s, working: map[int]bool{}, searched: time.Now()}
}

// Prepare finds the program, and then its dialogue, which a Memo may know already.
func (p *Player) Prepare(ctx context.Context, memo *Memo, find func(context.Context) (d outside.Dialogue, advice string)) (err error) {
	if p.Broken != nil {
		return harness.Faultf(results.BuildFailed, "%v", p.Broken)
	}
	if p.launcher, err = newLauncher(ctx, p.Strategy); err != nil {
		return cannotStart(err)
	}
	if !memo.known {
		asked, began := p.Dialogue.Flags(), time.Now()
		memo.dialogue, memo.advice = find(ctx)
		p.finding.Store(int64(time.Since(began)))
		memo.known = ctx.Err() == nil
		if found := memo.dialogue.Flags(); memo.known && memo.advice == "" && !slices.Equal(found, asked) {
			p.Tell("%s is run with %s", p.Name, words.Shell(found...))
		}
	}
	p.Dialogue, p.Advice = memo.dialogue, memo.advice
	p.cpu.Store(0)
	return ctx.Err()
}

// A Memo remembers a player's dialogue from one evaluation to the next.
type Memo struct {
	known    bool
	dialogue outside.Dialogue
	advice   string
}

// Flags implements harness.Program.
func (p *Player) Flags() []string {
	s := p.Strategy
	s.Words = slices.Concat(s.Words, p.Dialogue.Arguments)
	return append(s.Flags(), p.Dialogue.Flags()...)
}

// Stop implements harness.Program.
func (p *Player) Stop(ctx context.Context, failure error) (harness.Usage, error) {
	if spent := time.Duration(p.finding.Load()); failure != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) && spent > 0 {
		failure = fmt.Errorf("%w; %s of that time went on the trial games that find its dialogue", failure, words.Duration(spent))
	}
	if p.launcher != nil {
		p.launcher.KillStrays()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, terminal := range p.free {
		terminal.Close()
	}
	p.free = nil
	return harness.Usage{CPU: time.Duration(p.cpu.Load()), Peak: p.peak, Dialogue: words.Shell(p.Dialogue.Flags()...), NotRepeatable: p.NotRepeatable}, failure
}

// A Setup is all that one game is started with.
type Setup struct {
	Dialogue outside.Dialogue
	Values   outside.Values // for the intro and the command
	Timeout  time.Duration  // if it is not the player's own
	Output   int            // bytes that the player may write beyond the usual, or less if negative
}

// Play starts the program, sends it the intro, and lets the referee talk to it. If the
// referee returns an error, Play adds what was said.
func (p *Player) Play(ctx context.Context, setup Setup, referee func(*Game) error) error {
	args := slices.Concat(p.Words[1:], setup.Dialogue.Arguments)
	for i := range args {
		args[i] = setup.Values.Fill(args[i])
	}
	g := &Game{typed: setup.Dialogue.Typed, measured: p.Measured, timeout: cmp.Or(setup.Timeout, p.timeout()), room: gameOutput + setup.Output}
	if err := p.start(ctx, g, args); err != nil {
		return cannotStart(err)
	}
	if intro := setup.Dialogue.Intro; intro != nil {
		g.Send(setup.Values.Line(*intro))
	}
	err := referee(g)
	if err == nil && p.lingered.Load() < 3 {
		if g.settles() {
			p.lingered.Store(0)
		} else {
			p.lingered.Add(1)
		}
	}
	cpu, empty := g.end()
	p.cpu.Add(int64(cpu))
	defer p.release(g, empty && err == nil)
	if p.Log != nil {
		_, _ = p.Log.Write(g.transcript.log(p.Name)) // only now, since the replies give the secret away
	}
	if err == nil || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	if crash := g.crash(); crash != "" && !g.transcript.hasOutput() {
		if blamed := blameStart(p.Strategy, crash, g.stderr.String(), err); errors.Is(blamed, harness.ErrNotStarted) {
			return g.explain(blamed, "") // no dialogue would help
		}
	}
	return g.explain(err, p.Advice)
}

func (p *Player) timeout() time.Duration { return cmp.Or(p.Timeout, gameTime) }

func (p *Player) start(ctx context.Context, g *Game, args []string) (err error) {
	p.starting.RLock()
	defer p.starting.RUnlock()
	p.mu.Lock()
	if n := len(p.free); n > 0 {
		g.terminal, p.free = p.free[n-1], p.free[:n-1]
	}
	p.mu.Unlock()
	if g.terminal == nil {
		if g.terminal, err = child.OpenTerminal(); err != nil {
			return err
		}
	}
	if err := g.start(ctx, p.launcher, args, cmp.Or(p.Memory, gameMemory)); err != nil {
		g.terminal.Close()
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.working[g.pid] = true
	return nil
}

// release takes back the terminal of a game that has ended. Now and then it also ends the
// processes that have escaped from their games.
func (p *Player) release(g *Game, reuse bool) {
	p.mu.Lock()
	if reuse {
		p.free = append(p.free, g.terminal)
	} else {
		g.terminal.Close()
	}
	delete(p.working, g.pid)
	if g.measured { // otherwise only some games have a peak
		p.peak = max(p.peak, g.peak)
	}
	due := time.Since(p.searched) > strayInterval
	if due {
		p.searched = time.Now()
	}
	p.mu.Unlock()
	if !due {
		return
	}
	p.starting.Lock()
	defer p.starting.Unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.launcher.KillStrays(slices.Collect(maps.Keys(p.working))...)
}
