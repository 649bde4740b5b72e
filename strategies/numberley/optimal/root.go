package optimal

import (
	"context"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// solveOpenings takes the promising openings first, but a tie goes to the lowest code.
func (s *Search) solveOpenings(ctx context.Context, openings []*opening) (*numberley.Tree, error) {
	var best *opening
	for _, o := range byUpperBound(openings) {
		limit := impossible
		if best != nil {
			limit = best.lower()
			if o.guess < best.guess {
				limit++
			}
		}
		beaten, err := s.solveOpening(ctx, openings, o, limit)
		if err != nil {
			return nil, err
		}
		if beaten {
			best = o
		}
	}
	if best == nil {
		return nil, fmt.Errorf("%w: no %s finds every secret within %s",
			ErrImpossible, s.strategies(), words.Count(s.options.MaxGuesses, "guess"))
	}
	for _, cell := range best.cells {
		if err := s.buildTree(ctx, cell); err != nil {
			return nil, err
		}
	}
	return best.tree(), nil
}

// strategies names, for a message, those among which the search chooses.
func (s *Search) strategies() string {
	if s.options.First != 0 {
		return "strategy that opens with " + s.options.First.String()
	}
	return "strategy"
}

// solveOpening solves an opening's cells, and reports whether its total is below the limit.
func (s *Search) solveOpening(ctx context.Context, openings []*opening, o *opening, limit int) (bool, error) {
	cells := slices.Clone(o.cells)
	if o.upper() == impossible {
		slices.Reverse(cells) // whether the opening can work at all shows in its largest cell
	}
	// The first round is nearly always enough to refute an opening.
	for _, last := range []bool{false, true} {
		for _, cell := range cells {
			if lower := o.lower(); lower < limit {
				reach := limit - (lower - cell.lower)
				if !last {
					reach = min(reach, s.target(o, cell, limit))
				}
				if err := s.tighten(ctx, cell, reach); err != nil {
					return false, err
				}
			}
			if !last {
				s.progress.Done += cell.steps()
			}
			s.report(openings)
		}
	}
	return o.lower() < limit, nil
}

// tighten finds a subproblem's total, or shows that it is at least the limit, and
// saves the result.
func (s *Search) tighten(ctx context.Context, cell *subproblem, limit int) error {
	if cell.tree != nil || cell.lower >= limit {
		return nil
	}
	limit = realLimit(limit)
	total, err := s.totalBelow(ctx, cell.Position, min(limit, cell.upper+1))
	if err != nil {
		return err
	}
	if total > cell.upper {
		return fmt.Errorf(
			"after %s a tree with total %d is known, but the search proved %d: this is a fault in the search",
			cell.History, cell.upper, total)
	}
	cell.lower = total
	if total < limit {
		cell.upper = total
		if s.options.State != "" && len(cell.History) == 1 {
			if err := s.buildTree(ctx, cell); err != nil {
				return err
			}
		}
	}
	return s.save(cell, total, cell.tree, solvedSuffix)
}

// buildTree writes out the tree of a solved subproblem.
func (s *Search) buildTree(ctx context.Context, cell *subproblem) error {
	if cell.tree != nil {
		return nil
	}
	tree, total, err := s.playOut(ctx, s, cell.Position)
	if err == nil {
		cell.tree = tree
		cell.offer(tree, total)
	}
	return err
}
