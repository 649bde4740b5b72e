package main

import (
	"context"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// quickGuesser names the best guesser that answers at once after a history. It goes
// by sizes and not by the clock, so that every machine gives the same advice.
func quickGuesser(w bench.Numberley, history numberley.History, candidates int) string {
	if tree := guessers.StoredTree(w.Setup(bench.Options{})); tree != nil && tree.Follow(history) != nil {
		return "optimal"
	}
	pairs := float64(candidates) * float64(w.Rules.Count())
	switch {
	case pairs <= 2e6:
		return "lookahead"
	case pairs <= 3e9, len(history) == 0 && pairs <= 2e10: // symmetry makes the first guesses cheap
		return "entropy"
	}
	return "first"
}

func (l *lab) guesser(name string) guessers.Strategy {
	return l.builtIn.Numberley[slices.IndexFunc(l.builtIn.Numberley, func(s guessers.Strategy) bool { return s.Name == name })]
}

// advise returns a good guess for a position, and who chose it.
func (l *lab) advise(ctx context.Context, w bench.Numberley, p numberley.Position) (guess numberley.Code, by string, err error) {
	if len(p.History) == 0 && w.First != 0 {
		return w.First, "--first", nil
	}
	by = quickGuesser(w, p.History, len(p.Candidates))
	guess, err = l.guesser(by).New(w.Setup(bench.Options{})).Guess(ctx, p)
	return guess, by, err
}
