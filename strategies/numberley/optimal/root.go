package optimal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// solveWithin returns a strategy with the least total within the limit on guesses.
func (s *Search) solveWithin(ctx context.Context) (*numberley.Tree, error) {
	openings, err := s.openings(ctx)
	if err != nil {
		return nil, err
	}
	// Promising openings go first, but a tie goes to the lowest code.
	order := slices.Clone(openings)
	slices.SortStableFunc(order, func(a, b *opening) int {
		_, upperA := a.bounds()
		_, upperB := b.bounds()
		return upperA - upperB
	})
	var best *opening
	for _, o := range order {
		limit := impossible
		if best != nil {
			limit, _ = best.bounds()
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
		return nil, fmt.Errorf("%w: no strategy finds every secret within %d guesses", ErrImpossible, s.options.MaxGuesses)
	}
	tree := &numberley.Tree{Play: best.guess}
	for _, cell := range best.cells {
		if err := s.buildTree(ctx, cell); err != nil {
			return nil, err
		}
		tree.Branches = append(tree.Branches, numberley.Branch{Reply: cell.LastReply(), Tree: cell.tree})
	}
	slices.SortFunc(tree.Branches, func(a, b numberley.Branch) int { return a.Reply.Compare(b.Reply) })
	return tree, nil
}

// solveOpening solves an opening's cells, and reports whether its total is below the limit.
func (s *Search) solveOpening(ctx context.Context, openings []*opening, o *opening, limit int) (bool, error) {
	cells := slices.Clone(o.cells)
	if _, upper := o.bounds(); upper == impossible {
		slices.Reverse(cells) // whether the opening can work at all shows in its largest cell
	}
	for _, cell := range cells {
		if lower, _ := o.bounds(); lower < limit {
			if err := s.tighten(ctx, cell, limit-(lower-cell.lower)); err != nil {
				return false, err
			}
		}
		s.report(openings, cell)
	}
	lower, _ := o.bounds()
	return lower < limit, nil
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
		return fmt.Errorf("after %s a tree with total %d is known, but the search proved %d: this is a fault in the search", cell.History, cell.upper, total)
	}
	cell.lower = total
	if total < limit {
		cell.upper = total
	}
	if s.options.State == "" {
		return nil
	}
	if total < limit {
		if err := s.buildTree(ctx, cell); err != nil {
			return err
		}
	}
	return s.save(cell)
}

// buildTree writes out the tree of a solved subproblem.
func (s *Search) buildTree(ctx context.Context, cell *subproblem) (err error) {
	if cell.tree == nil {
		cell.tree, _, err = s.playOut(ctx, s, cell.Position)
	}
	return err
}

// SolveShare solves the index-th of count shares of the subproblems, from 1, into
// Options.State, and returns how many it holds. A later Solve gathers them.
func (s *Search) SolveShare(ctx context.Context, index, count int) (int, error) {
	if s.options.Objective != LeastTotal {
		return 0, errors.New("only the search for the least total can be shared out")
	}
	if s.options.State == "" || index < 1 || index > count {
		return 0, fmt.Errorf("share %d of %d: it needs a state folder, and an index from 1 to the number of shares", index, count)
	}
	openings, err := s.openings(ctx)
	if err != nil {
		return 0, err
	}
	var cells []*subproblem
	for _, o := range openings {
		cells = append(cells, o.cells...)
	}
	// Dealt out largest first, the shares come out about even.
	slices.SortStableFunc(cells, func(a, b *subproblem) int { return len(b.Candidates) - len(a.Candidates) })
	var share []*subproblem
	s.progress.Steps = 0
	for i := index - 1; i < len(cells); i += min(count, len(cells)) {
		share = append(share, cells[i])
		s.progress.Steps += cells[i].steps()
	}
	for _, cell := range slices.Backward(share) {
		if err := s.tighten(ctx, cell, impossible); err != nil {
			return 0, err
		}
		s.report(openings, cell)
	}
	return len(share), nil
}
