package optimal

import (
	"context"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/symmetry"
)

// An opening is a first guess and the subproblems that it leaves.
type opening struct {
	guess numberley.Code
	step  int           // what the guess itself adds to the total
	cells []*subproblem // smallest first
}

// A subproblem is the position after the opening and one reply. It is the unit of
// saved state and of sharding.
type subproblem struct {
	numberley.Position
	lower int             // no strategy has a lower total
	upper int             // the best total known to be reachable, or impossible
	tree  *numberley.Tree // the search's own best tree, once lower has met upper
}

func (o *opening) bounds() (lower, upper int) {
	lower, upper = o.step, o.step
	for _, cell := range o.cells {
		lower, upper = lower+cell.lower, upper+cell.upper
	}
	return min(lower, impossible), min(upper, impossible)
}

// Openings returns the lowest of each kind of first guess, in ascending order. Any other is
// one of these with its places and digits renamed. The rules must be playable.
func Openings(rules numberley.Rules) []numberley.Code {
	digits := symmetry.Classify(rules, 0, symmetry.In(rules.Secrets()...))
	return symmetry.NewGroup(rules, nil, digits).Filter(nil, digits.Guesses(rules))
}

// openings returns one opening of each kind, in ascending order, with the first
// bounds for their cells.
func (s *Search) openings(ctx context.Context) ([]*opening, error) {
	start := s.rules.Start()
	s.progress = Progress{Lower: s.floors.of(len(start.Candidates), unlimited)}
	if s.options.Objective == FewestAtWorst {
		s.progress.Worst = s.options.MaxGuesses
	}
	guesses := []numberley.Code{s.options.First}
	if s.options.First == 0 {
		guesses = Openings(s.rules)
	}
	saved, err := s.load()
	if err != nil {
		return nil, err
	}
	var openings []*opening
	for _, guess := range guesses {
		o := &opening{guess: guess, step: s.options.Objective.step(len(start.Candidates), s.left(start))}
		for _, p := range start.Split(guess) {
			cell := &subproblem{Position: p, lower: s.node(p).bound.total(), upper: impossible}
			s.restore(ctx, cell, saved)
			if err := s.consultBound(ctx, cell); err != nil {
				return nil, err
			}
			o.cells = append(o.cells, cell)
			s.progress.Steps += cell.steps()
		}
		slices.SortStableFunc(o.cells, func(a, b *subproblem) int { return len(a.Candidates) - len(b.Candidates) })
		openings = append(openings, o)
	}
	s.report(openings, nil)
	return openings, ctx.Err()
}

// consultBound takes an upper bound from Options.Bound, unless that guesser fails.
func (s *Search) consultBound(ctx context.Context, cell *subproblem) error {
	if s.options.Bound != nil && cell.tree == nil {
		if _, total, err := s.playOut(ctx, s.options.Bound, cell.Position); err == nil {
			cell.upper = min(cell.upper, total)
		}
	}
	return ctx.Err()
}

// steps weighs a subproblem for the progress bar.
func (cell *subproblem) steps() int { return len(cell.Candidates) * len(cell.Candidates) }

func (s *Search) report(openings []*opening, finished *subproblem) {
	lower, upper := impossible, impossible
	for _, o := range openings {
		l, u := o.bounds()
		lower, upper = min(lower, l), min(upper, u)
	}
	if lower < impossible {
		s.progress.Lower = lower
	}
	if upper < impossible {
		s.progress.Upper = upper
	}
	if finished != nil {
		s.progress.Done += finished.steps()
	}
	if s.options.Progress != nil {
		s.options.Progress(s.progress)
	}
}
