package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/process"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// The limits on one game, unless the user sets others.
const (
	gameTime   = 10 * time.Second
	gameMemory = 1 << 30
	gameMiB    = 4 // of output
	// The opening is the same in every game, and copies share it. So it has its own, longer time.
	openingTime = 45 * time.Second
)

// settleTime is how long a player whose game is over may take to finish something.
const settleTime = 100 * time.Millisecond

// endingTime takes the place of settleTime in a gate, so that a pause cannot hide a crash.
const endingTime = 5 * time.Second

// A Player is a program that plays one game in a run. Its games may be played at the same time.
type Player struct {
	Base

	launcher  *process.Launcher
	isStarted bool         // the trial games are over
	lingered  atomic.Int64 // games in a row after which it was slow to end or to wait
	polls     atomic.Bool

	mu    sync.Mutex
	usage harness.Usage
}

// NewPlayer returns a player that has not been started. The function completes its Dialogue by trial games.
func NewPlayer(p *Program, findDialogue func(context.Context) Dialogue) *Player {
	return &Player{Base: Base{Program: p, Dialogue: Dialogue{Hints: p.Hints}, findDialogue: findDialogue}}
}

// Start implements harness.Program. It finds the program, and then its dialogue.
func (p *Player) Start(ctx context.Context) (err error) {
	if p.Broken != nil {
		return buildFault(p.Broken)
	}
	p.launcher, err = p.find(ctx)
	if err != nil {
		return cannotStart(err)
	}
	isNew := p.learned.dialogue == nil
	if err := p.learn(ctx); err != nil {
		return err
	}
	p.learned.dialogue.Polls = p.Dialogue.Polls || p.polls.Load()
	p.polls.Store(p.learned.dialogue.Polls)
	p.usage.CPU, p.isStarted = 0, true
	if p.Endings {
		p.lingered.Store(0)
	}
	found := p.Dialogue.Flags()
	isNews := isNew && p.Dialogue.Advice.IsZero() && !slices.Equal(found, p.Hints.Flags())
	if isNews && p.Note != nil && !p.Terse {
		p.Note(p.Name + " is run with " + words.Shell(found...))
	}
	return nil
}

func (p *Player) find(ctx context.Context) (*process.Launcher, error) {
	limited := p.Spec
	limited.Memory = cmp.Or(p.Memory, gameMemory)
	if p.Piped {
		limited.Env = append(slices.Clip(p.Env), "PYTHONUNBUFFERED=")
	}
	return find(ctx, limited)
}

// Flags implements harness.Program.
func (p *Player) Flags() []string {
	s := p.Spec
	s.Words = slices.Concat(s.Words, p.Dialogue.Arguments)
	return append(s.Flags(), p.Dialogue.Flags()...)
}

// Stop implements harness.Program.
func (p *Player) Stop(ctx context.Context, failure error) (harness.Usage, error) {
	spent := time.Duration(p.finding.Load())
	if failure != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) && spent > 0 {
		failure = fmt.Errorf("%w; %s of that time went on the trial games that find its dialogue",
			failure, words.Duration(spent))
	}
	if p.launcher != nil {
		p.launcher.Close()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.report(&p.usage)
	return p.usage, failure
}

// A Setup is all that one game is started with.
type Setup struct {
	Dialogue Dialogue
	Values   outside.Values // for the intro and the command
	Timeout  time.Duration  // if it is not the player's own
	Output   int            // bytes that the player may write beyond the usual, or less if negative
	Opening  bool           // the game has several turns, of which the first is always the same
}

// intro returns what the player is sent first.
func (s Setup) intro() string {
	if s.Dialogue.Intro == nil {
		return ""
	}
	return s.Values.Line(*s.Dialogue.Intro)
}

// Play starts the program, sends it the intro, and lets the referee talk to it. If the
// referee returns an error, Play adds what was said.
func (p *Player) Play(ctx context.Context, setup Setup, referee func(*Session) error) error {
	s, err := p.open(p.launcher, setup)
	if err != nil {
		return err
	}
	s.Send(setup.intro())
	if err := referee(s); err != nil {
		p.close(s, false)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return p.explain(err, s)
	}
	p.letSettle(ctx, s)
	p.close(s, true)
	p.reviewEnding(s, setup)
	return ctx.Err()
}

// reviewEnding records how the player has ended after a right answer.
func (p *Player) reviewEnding(s *Session, setup Setup) {
	isSeen := s.activity != process.Busy || s.hangs
	if isSeen && p.isStarted {
		p.noteEnding(s.lateCrash())
	}
	complaint := strings.TrimSpace(string(s.stderr.last))
	if s.crash() != nil && !setup.Opening && complaint != "" && !wantsInput().MatchString(complaint) {
		last := printed.Line{Text: complaint[strings.LastIndex(complaint, "\n")+1:]}
		p.Doubt(printed.Doubt{Why: "it ends with an error after a right answer", Line: last.String()})
	}
}

// explain adds to a failure how the player ended, what was said, and any advice.
func (p *Player) explain(failure error, s *Session) error {
	crash, stderr := s.crash(), s.stderr.String()
	if crash != nil {
		if !s.transcript.hasOutput() {
			failure = blameStart(p.Spec, crash.ExitCode, stderr, failure)
		}
		failure = harness.WithCause(fmt.Errorf("%w (%s)", failure, crash.Failure), outside.ErrAborted)
	}
	if inPython2().MatchString(stderr) {
		return s.stderr.addTo(fmt.Errorf("it is written in Python 2, and the lab runs Python 3; %w", failure))
	}
	// No dialogue would help a program that breaks down by itself.
	brokeDown := crash != nil || TimedOut(failure)
	if !brokeDown || s.transcript.hasOutput() || wantsInput().MatchString(stderr) {
		failure = p.Advised(failure)
	}
	return s.stderr.addTo(fmt.Errorf("%w%s", failure, s.transcript))
}

var inPython2 = lazy.Regexp(`Missing parentheses in call to 'print'|name '(raw_input|xrange)' is not defined`)

// wantsInput matches how programs say that they lack some input or an argument, or cannot read it.
var wantsInput = lazy.Regexp(
	`(?i)usage|\barg|EOF|input|NoSuchElement|NumberFormat|IndexOutOf|parse|invalid literal|unpack`)

func (p *Player) timeout() time.Duration { return cmp.Or(p.Timeout, gameTime) }

// open starts the program, and sends it nothing yet.
func (p *Player) open(l *process.Launcher, setup Setup) (*Session, error) {
	wiring := process.Terminal
	if setup.Dialogue.Typed {
		wiring = process.Typed
	} else if p.Piped {
		wiring = process.Pipes
	}
	started, err := l.Start(p.arguments(setup), wiring)
	if err != nil {
		return nil, cannotStart(err)
	}
	s := &Session{
		process:  started,
		typed:    setup.Dialogue.Typed,
		paced:    setup.Dialogue.Paced,
		measured: p.Measured,
		polls:    &p.polls,
	}
	s.room = gameMiB<<20 + setup.Output
	s.left = cmp.Or(setup.Timeout, p.timeout())
	s.timeoutErr = timeoutFault("the game", s.left)
	if setup.Opening && process.CanFork && p.Timeout == 0 && setup.Timeout == 0 {
		s.left = openingTime
		s.timeoutErr = timeoutFault("its first turn", openingTime)
		s.laterTimeoutErr = timeoutFault("the game", gameTime)
	}
	return s, nil
}

func (p *Player) arguments(setup Setup) []string {
	own := lists.Map(p.Words[1:], func(word string) string {
		if p.IsTemplate(word) {
			return setup.Values.Fill(word)
		}
		return word
	})
	return append(own, lists.Map(setup.Dialogue.Arguments, setup.Values.Fill)...)
}

func timeoutFault(part string, limit time.Duration) error {
	return harness.Faultf(results.Timeout,
		"%s is not over within %v; if it is only slow, raise --bot-timeout", part, limit)
}

// letSettle gives a player whose game is over a moment to end or to wait for another, unless it never does.
func (p *Player) letSettle(ctx context.Context, s *Session) {
	if p.lingered.Load() >= 3 {
		return
	}
	s.left = settleTime
	isThorough := p.Endings && p.isStarted
	if isThorough {
		s.left = endingTime
	}
	began := time.Now()
	_, err := s.Await(ctx, func(string) bool { return true })
	if err != nil || time.Since(began) > settleTime {
		p.lingered.Add(1)
	} else {
		p.lingered.Store(0)
	}
	s.hangs = isThorough && TimedOut(err)
}

// close ends a game, and records what it took and what was said.
func (p *Player) close(s *Session, sound bool) {
	if p.Measured {
		s.process.SampleCPU()
	}
	usage := s.close(sound)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.usage.CPU += usage.CPU
	if p.Measured { // otherwise only some games have a peak
		p.usage.Peak = max(p.usage.Peak, usage.Peak)
	}
	p.log(s.transcript)
}

// log records a game only once it is over, since the replies give the secret away. Only one goroutine may call it at
// a time.
func (p *Player) log(t transcript) {
	if p.Log != nil {
		_, _ = p.Log.Write(t.log(p.Name))
	}
}
