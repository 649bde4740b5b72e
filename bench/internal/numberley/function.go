package numberley

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// functionStrategy returns the strategy that calls a function with the turns so far.
func functionStrategy(s *outside.Source) guessers.Strategy {
	return guessers.Strategy{Name: s.Name, Description: "a bot", Seeded: true, New: func(setup guessers.Setup) numberley.Guesser {
		return function{session.NewFunction(s, nil), setup.Seed}
	}}
}

type function struct {
	*session.Function
	seed uint64
}

// Guess implements numberley.Guesser.
func (f function) Guess(ctx context.Context, p numberley.Position) (numberley.Code, error) {
	turns := lists.Map(p.History, func(t numberley.Turn) []any { return []any{t.Guess.String(), t.Reply.Common, t.Reply.Placed} })
	seed := fmt.Sprintf("%d%s\n", f.seed, strings.TrimSpace("guess "+p.History.String()))
	r, err := f.Call(ctx, session.Call{Arguments: []any{turns}, Seed: seed, Output: 60 << 20})
	if err != nil {
		return 0, withCandidates(ctx, err, p)
	}
	text := fmt.Sprint(r.Value)
	switch value := r.Value.(type) {
	case json.Number:
		text = fmt.Sprintf("%0*s", p.Rules.Length, text)
	case []any:
		text = strings.Join(lists.Map(value, func(digit any) string {
			if n, err := strconv.ParseInt(fmt.Sprint(digit), 10, 64); err == nil {
				return strconv.FormatInt(n, 16)
			}
			return fmt.Sprint(digit)
		}), "")
	}
	code, err := numberley.ParseCode(strings.TrimSpace(text))
	if err != nil {
		return 0, harness.Faultf(results.Protocol, "it returns %.60s, which is no code", session.Show(r.Value))
	}
	return code, nil
}

// countPasses plays each secret with a guesser that has failed, and asks it only once about a position.
func (w posed) countPasses(ctx context.Context, t *harness.Trial, g numberley.Guesser, failure error) {
	type answer struct {
		guess numberley.Code
		err   error
	}
	secrets, answers := w.secrets(), map[string]answer{}
	t.CountPasses(ctx, failure, len(secrets), func(i int) (err error) {
		for history := numberley.History(nil); err == nil; err = w.checkLength(history) {
			a, known := answers[history.String()]
			if !known {
				a.guess, a.err = g.Guess(ctx, numberley.Position{Rules: w.Rules, History: history})
				a.err = w.checkGuess(history, a.guess, a.err)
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
