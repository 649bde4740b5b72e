package numberley

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	referee "github.com/puzzlelab/puzzlelab/bench/internal/numberley"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/numberley/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A player is a program that plays whole games, and so cannot be asked about a position.
type player struct {
	*session.Player
	*Translator
	workload referee.Workload
	inTrial  bool                   // it is given up at once if it keeps to one guess
	rival    atomic.Pointer[string] // the least line with a code that could have been its guess, and was not taken
}

// realGames returns the games against some secrets, in the dialogue that has been found.
func (p *player) realGames(ctx context.Context, secrets ...numberley.Code) session.Games[numberley.Code] {
	wording, _ := talk.NewWording(p.Dialogue.Hints, p.place, p.workload.Rules) // the hints have been checked
	return p.games(ctx, session.Setup{Dialogue: p.Dialogue}, wording, secrets...)
}

// games returns the referee of the player's games against some secrets.
func (p *player) games(ctx context.Context, setup session.Setup, wording *talk.Wording,
	secrets ...numberley.Code) session.Games[numberley.Code] {
	w := p.workload
	setup.Values, setup.Opening = talk.Values(w.Rules), true
	return session.Games[numberley.Code]{
		Count: len(secrets),
		Setup: func(int) session.Setup { return setup },
		Turn: func(s *session.Session, instance int, earlier []numberley.Code) (numberley.Code, error) {
			history := referee.HistoryOf(secrets[instance], earlier)
			guess, err := p.nextGuess(ctx, s, wording, history)
			if err == nil && len(history) == 0 && w.First != 0 && guess != w.First {
				err = harness.Faultf(results.Illegal,
					"it opens with %s, but --first is %s, and a player cannot be told", guess, w.First)
			}
			if n := len(earlier); p.inTrial && n > 1 && earlier[n-1] == guess && earlier[n-2] == guess {
				return guess, errors.New("it repeats its guess")
			}
			return guess, withWiderRules(w, guess, w.CheckGuess(history, guess, err))
		},
		Reply: func(instance int, guesses []numberley.Code) (text string, over bool, err error) {
			history := referee.HistoryOf(secrets[instance], guesses)
			last := history[len(history)-1]
			over = last.Guess == secrets[instance]
			if !over {
				err = w.CheckLength(history)
			}
			return wording.Reply(last.Reply), over || err != nil, err
		},
	}
}

// wording returns that of a dialogue which has been checked, or which the lab has made up.
// It knows no usual place for the guess.
func (p *player) wording(d session.Dialogue) *talk.Wording {
	wording, _ := talk.NewWording(d.Hints, talk.Place{}, p.workload.Rules)
	return wording
}

func (p *player) nextGuess(ctx context.Context, s *session.Session, wording *talk.Wording,
	history numberley.History) (numberley.Code, error) {
	var guess talk.Guess
	text, err := s.Await(ctx, func(text string) bool {
		guess = wording.GuessIn(text, history)
		return guess.IsNew
	})
	for old := p.rival.Load(); guess.Rival != "" && (old == nil || guess.Rival < *old); old = p.rival.Load() {
		p.rival.CompareAndSwap(old, &guess.Rival)
	}
	if err == nil && s.BrokeDown(text) && !p.inTrial && history.Allows(guess.Code) {
		const why = "it ends with an error before it asks for a reply, and a code that it has printed counts as a guess"
		p.Doubt(printed.Doubt{Why: why, Line: printed.Line{Text: strings.TrimSpace(text)}.String()})
	}
	switch {
	case errors.Is(err, session.ErrEnded):
		return 0, harness.Faultf(results.Crashed, "it ended without finding the secret")
	case errors.Is(err, session.ErrWaiting) && guess.Code == 0:
		return 0, harness.Faultf(results.Protocol, "it waits for input, but has printed no guess")
	case errors.Is(err, session.ErrWaiting):
		return guess.Code, nil // it repeats itself
	}
	return guess.Code, err
}

// Stop implements harness.Program.
func (p *player) Stop(ctx context.Context, failure error) (harness.Usage, error) {
	if rival := p.rival.Load(); rival != nil && failure != nil {
		p.Doubt(printed.Doubt{
			Why:  "a turn has several codes, and the guess may be one that was passed over",
			Line: *rival,
		})
	}
	return p.Player.Stop(ctx, failure)
}
