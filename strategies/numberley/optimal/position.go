package optimal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A Tie is all the guesses at a position after which the best play has one total.
type Tie struct {
	Total   int              // with the guess itself, but none before it
	Guesses []numberley.Code // in ascending order
}

// SolveFrom is Solve for the rest of a game, from a position that has candidates. It also returns the
// guesses that lead to the few least totals there, best first. Options.MaxGuesses counts the earlier guesses too.
func (s *Search) SolveFrom(
	ctx context.Context, p numberley.Position, totals int,
) (tree *numberley.Tree, ties []Tie, err error) {
	if len(p.Candidates) == 0 || totals < 1 {
		return nil, nil, errors.New("a position must have a candidate, and at least one total must be asked for")
	}
	tree, err = s.withinLimit(p, func() (*numberley.Tree, error) {
		if _, err := s.load(); err != nil {
			return nil, err
		}
		defer func() { _ = s.journal.flush() }()
		s.begin(p)
		ties = s.rank(ctx, p, totals)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if len(ties) == 0 || s.left(p) < 1 {
			return nil, fmt.Errorf("%w: no strategy finds every candidate within %s in all",
				ErrImpossible, words.Count(s.options.MaxGuesses, "guess"))
		}
		s.progress.Lower = ties[0].Total
		tree, _, err := s.playOut(ctx, s, p)
		return tree, err
	})
	return tree, ties, err
}

// rank finds the least totals with one guess of each class, and then the total of every guess that reaches one.
func (s *Search) rank(ctx context.Context, p numberley.Position, totals int) (ties []Tie) {
	w := s.takeWorker(ctx)
	defer s.workers.Put(w)
	n, f := w.differentGuesses(p, impossible)
	limit := impossible
	// place returns the tie of a guess, or nil if its total is not among the least.
	place := func(guess numberley.Code) *Tie {
		total := w.try(n, f, guess, limit)
		if total >= limit || ctx.Err() != nil {
			return nil
		}
		at, found := slices.BinarySearchFunc(ties, total, func(t Tie, total int) int { return t.Total - total })
		if !found {
			ties = slices.Insert(ties, at, Tie{Total: total})[:min(len(ties)+1, totals)]
		}
		if len(ties) == totals {
			limit = ties[totals-1].Total + 1
		}
		s.progress.Upper = ties[0].Total
		return &ties[at]
	}
	for i, o := range f.options {
		place(f.guess(o))
		s.progress.Done, s.progress.Steps = i+1, len(f.options)
		if s.options.Progress != nil {
			s.options.Progress(s.progress)
		}
	}
	guesses := p.Candidates
	if s.rules.Guesses != numberley.Consistent {
		guesses = s.rules.ForGuesses().Secrets()
	}
	for _, guess := range guesses {
		if tie := place(guess); tie != nil {
			tie.Guesses = append(tie.Guesses, guess)
		}
	}
	return ties
}
