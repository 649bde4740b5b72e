// Package numberley has what is said to a program that plays Numberley, and gives its guesses to the referee.
package numberley

import (
	"context"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	referee "github.com/puzzlelab/puzzlelab/bench/internal/numberley"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/numberley/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// A Translator stands between one program and the referee.
type Translator struct {
	place talk.Place // of a player's guess, once trial games have shown it
}

// NewTranslator returns an error if a spec's hints do not fit a workload.
func NewTranslator(spec outside.Spec, w harness.Workload) (*Translator, error) {
	if !spec.IsPlayer() {
		return new(Translator), nil
	}
	return new(Translator), talk.Check(spec.Hints, w.(referee.Workload).Rules)
}

// Solver returns a referee.Player or a guessers.Strategy.
func (t *Translator) Solver(p *session.Program) any {
	if p.IsPlayer() {
		return wholeGames{p, t}
	}
	return guessers.Strategy{Name: p.Name, Seeded: true, New: func(setup guessers.Setup) numberley.Guesser {
		if p.IsFunction() {
			return function{session.NewFunction(p, nil), setup.Seed}
		}
		return botSolver{session.NewBot(p, talk.RulesLine(setup.Rules, setup.Seed))}
	}}
}

// wholeGames starts a player for each trial.
type wholeGames struct {
	program    *session.Program
	translator *Translator
}

// start starts a player, which finds its dialogue.
func (g wholeGames) start(ctx context.Context, t *harness.Trial, w referee.Workload) (*player, error) {
	p := &player{Translator: g.translator, workload: w}
	p.Player = session.NewPlayer(g.program, p.findDialogue)
	return harness.NewSolver(ctx, t, func() *player { return p })
}

// Play implements referee.Player.
func (g wholeGames) Play(
	ctx context.Context, t *harness.Trial, w referee.Workload, secret numberley.Code,
) ([]numberley.Code, error) {
	p, err := g.start(ctx, t, w)
	if err != nil {
		return nil, err
	}
	return p.realGames(ctx, secret).Play(ctx, p.Player, 0)
}

// PlayAll implements referee.Player.
func (g wholeGames) PlayAll(
	ctx context.Context, t *harness.Trial, w referee.Workload, secrets []numberley.Code,
) ([][]numberley.Code, error) {
	p, err := g.start(ctx, t, w)
	if err != nil {
		return nil, err
	}
	games, failed, err := p.realGames(ctx, secrets...).PlayAll(ctx, t, p.Player)
	if err != nil {
		t.At(int64(secrets[failed]))
		return nil, p.withDiagnosis(err, secrets, games)
	}
	return games, nil
}
