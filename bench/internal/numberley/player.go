package numberley

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/process"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// newPlayer returns the strategy that has a player play each game.
func newPlayer(s outside.Strategy, w Workload) (guessers.Strategy, error) {
	_, err := newWording(s.Dialogue, w.Rules)
	if err == nil {
		err = valuesOf(w.Rules).Check("intro", s.Dialogue.Intro)
	}
	memo := new(process.Memo)
	return guessers.Strategy{Name: s.Name, Description: "a player", New: func(guessers.Setup) numberley.Guesser {
		return &player{Player: process.NewPlayer(s), workload: w, memo: memo}
	}}, err
}

func valuesOf(r numberley.Rules) outside.Values {
	return outside.Values{"length": strconv.Itoa(r.Length), "colours": strconv.Itoa(r.High - r.Low + 1)}
}

type player struct {
	*process.Player
	workload Workload
	memo     *process.Memo
	wording  *playerWording // of the dialogue in use
}

// Guess implements numberley.Guesser, but the referee knows better than to call it.
func (*player) Guess(context.Context, numberley.Position) (numberley.Code, error) {
	return 0, errors.New("a player plays whole games, and cannot be asked about a position")
}

// Start implements harness.Program.
func (p *player) Start(ctx context.Context) (err error) {
	if err = p.Prepare(ctx, p.memo, p.findDialogue); err == nil {
		p.wording, err = newWording(p.Dialogue, p.workload.Rules)
	}
	return err
}

// play has the player play one game in its dialogue, and returns the turns that were legal.
func (p *player) play(ctx context.Context, secret numberley.Code) (numberley.History, error) {
	return p.playWith(ctx, process.Setup{Dialogue: p.Dialogue}, p.wording, secret)
}

func (p *player) playWith(ctx context.Context, setup process.Setup, wording *playerWording, secret numberley.Code) (history numberley.History, err error) {
	w := p.workload
	setup.Values = valuesOf(w.Rules)
	err = p.Play(ctx, setup, func(g *process.Game) error {
		for {
			guess, err := nextGuess(g, wording, history)
			if err == nil && len(history) == 0 && w.First != 0 && guess != w.First {
				err = harness.Faultf(results.Illegal, "it opens with %s, but --first is %s, and a player cannot be told", guess, w.First)
			}
			if err := w.checkGuess(history, guess, err); err != nil {
				return err
			}
			reply := numberley.Score(secret, guess)
			history = append(history, numberley.Turn{Guess: guess, Reply: reply})
			g.Send(wording.replies[reply])
			if guess == secret {
				return nil
			}
			if err := w.checkLength(history); err != nil {
				return err
			}
		}
	})
	return history, err
}

func nextGuess(g *process.Game, wording *playerWording, history numberley.History) (guess numberley.Code, err error) {
	_, err = g.Await(func(text string) (fresh bool) {
		guess, fresh = wording.guessIn(text, history)
		return fresh
	})
	switch {
	case errors.Is(err, process.ErrEnded):
		return 0, harness.Faultf(results.Crashed, "it ended without finding the secret")
	case errors.Is(err, process.ErrWaiting) && guess == 0:
		return 0, harness.Faultf(results.Protocol, "it waits for input, but has printed no guess")
	case errors.Is(err, process.ErrWaiting):
		return guess, nil // it repeats itself
	}
	return guess, err
}

// longestKept is the number of a player's longest games that the results keep.
const longestKept = 5

// playAll has a player play every secret, and scores it from its games. If they are one
// strategy, it returns that too.
func (w posed) playAll(ctx context.Context, t *harness.Trial, p *player) (*numberley.Tree, *results.Score, error) {
	secrets := w.secrets()
	games := make([][]numberley.Code, len(secrets))
	failed, err := t.PlayEach(ctx, len(secrets), func(i int) error {
		history, err := p.play(ctx, secrets[i])
		for _, turn := range history {
			games[i] = append(games[i], turn.Guess)
		}
		return err
	})
	if err != nil {
		t.At(int64(secrets[failed]))
		return nil, nil, err
	}
	tree, tally := new(numberley.Tree), harness.NewTally()
	for _, game := range games {
		countGame(tally, game)
		if tree == nil {
			continue
		}
		if turn, added := tree.Add(game); !added {
			p.NotRepeatable = w.describeConflict(tree, game, turn)
			tree = nil
		}
	}
	score := tally.Score()
	if !slices.ContainsFunc(games, func(game []numberley.Code) bool { return game[0] != games[0][0] }) {
		score.Opening = games[0][0].String()
	}
	if t.Detail {
		detail := w.detail(tree)
		slices.SortStableFunc(games, func(a, b []numberley.Code) int { return len(b) - len(a) })
		for _, game := range games[:min(len(games), longestKept)] {
			history, _ := w.historyOf(game) // it has been refereed
			detail.Longest = append(detail.Longest, history.Format(w.Notation))
		}
		t.Keep(detail)
	}
	return tree, score, nil
}

// describeConflict says where a game departs from the tree of the earlier ones.
func (w Workload) describeConflict(tree *numberley.Tree, game []numberley.Code, turn int) string {
	history, _ := w.historyOf(game) // it has been refereed
	return fmt.Sprintf("its games form no tree: %s it guessed %s in one game and %s in another", w.where(history[:turn]), tree.Follow(history[:turn]).Play, game[turn])
}
