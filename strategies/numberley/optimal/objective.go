package optimal

import (
	"context"
	"errors"
	"fmt"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// An Objective is what a search makes least.
//
// Both add up over the cells, so one search serves them. Under FewestAtWorst, what this
// package calls a position's total is the number of its secrets that need the last of the
// guesses that are left.
type Objective int

// The objectives.
const (
	LeastTotal    Objective = iota // the total of guesses
	FewestAtWorst                  // the worst case, and then the number of secrets that need it
)

// step returns what the next guess adds to the total of a position.
func (o Objective) step(candidates, left int) int {
	if o == FewestAtWorst && left > 1 {
		return 0
	}
	return candidates
}

// Solve returns a best strategy, the same one for any threads, memory, bound or state. If
// the context ends first, [Search.Progress] has the bounds that were reached.
func (s *Search) Solve(ctx context.Context) (*numberley.Tree, error) {
	tree, err := s.withinLimit(s.rules.Start(), func() (*numberley.Tree, error) {
		openings, err := s.openings(ctx)
		if err != nil {
			return nil, err
		}
		defer func() { _ = s.journal.flush() }()
		return s.solveOpenings(ctx, openings)
	})
	if err == nil {
		err = s.checkBounds(s.progress.Lower, s.progress.Upper)
	}
	return tree, err
}

// checkBounds returns an error if bounds on the game's total leave out Options.Proved.
func (s *Search) checkBounds(lower, upper int) error {
	proved := s.options.Proved
	if proved == 0 || s.options.Objective != LeastTotal || lower <= proved && proved <= upper {
		return nil
	}
	cause := "this is a fault in the search"
	if s.options.State != "" {
		cause = "the bounds in " + s.options.State + " are probably false, so run it again with an empty folder"
	}
	return fmt.Errorf("the search finds a total of %d to %d, but %d is proved: %s", lower, upper, proved, cause)
}

// withinLimit solves a position within the limit on guesses, which under FewestAtWorst is the least that can be kept.
func (s *Search) withinLimit(p numberley.Position, solve func() (*numberley.Tree, error)) (*numberley.Tree, error) {
	if s.options.Objective == LeastTotal {
		return solve()
	}
	// The cache knows a set together with the guesses left, so it serves every limit.
	for s.options.MaxGuesses = 1; ; s.options.MaxGuesses++ {
		if s.floor(p) == impossible {
			continue
		}
		if tree, err := solve(); !errors.Is(err, ErrImpossible) {
			return tree, err
		}
	}
}

// begin sets the progress to what is known of a position before it is searched.
func (s *Search) begin(p numberley.Position) {
	s.progress = Progress{Lower: s.options.Objective.floor(len(p.Candidates), s.layout.Branches(), unlimited)}
	if s.options.Objective == FewestAtWorst {
		s.progress.Worst = s.left(p)
	}
}
