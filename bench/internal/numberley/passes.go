package numberley

import (
	"context"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// countPasses plays each secret with a guesser that has failed, and asks it only once about a position.
func (w posed) countPasses(ctx context.Context, t *harness.Trial, g numberley.Guesser, failure error) {
	type answer struct {
		guess numberley.Code
		err   error
	}
	secrets, answers := w.secrets(), map[string]answer{}
	t.CountPasses(ctx, failure, len(secrets), func(i int) (err error) {
		for history := numberley.History(nil); err == nil; err = w.CheckLength(history) {
			a, known := answers[history.String()]
			if !known {
				a.guess, a.err = g.Guess(ctx, numberley.Position{Rules: w.Rules, History: history})
				a.err = w.CheckGuess(history, a.guess, a.err)
				answers[history.String()] = a
			}
			if a.err != nil || a.guess == secrets[i] {
				return a.err
			}
			history = append(history, numberley.Turn{Guess: a.guess, Reply: numberley.Score(secrets[i], a.guess)})
		}
		return err
	})
}
