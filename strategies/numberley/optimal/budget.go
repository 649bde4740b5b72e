package optimal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// Improve returns the best strategy that it finds within a time, or before the context ends,
// which is then no error. [Search.Progress] has its total as Upper and a proved bound as Lower.
// If the two meet it returns early, with the same strategy as Solve where there is time for that.
//
// A beam that widens finds ever better strategies, and the exact search takes turns with it.
func (s *Search) Improve(ctx context.Context, budget time.Duration) (*numberley.Tree, error) {
	if s.options.Objective != LeastTotal {
		return nil, errors.New("only the search for the least total can be given a budget")
	}
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	if report := s.options.Progress; report != nil {
		began := time.Now()
		s.options.Progress = func(p Progress) {
			p.Done = int(min(time.Since(began), budget).Milliseconds())
			p.Steps = int(budget.Milliseconds())
			report(p)
		}
		defer func() { s.options.Progress = report }()
	}
	openings, err := s.openings(ctx)
	var tree *numberley.Tree
	if err == nil {
		tree, err = s.takeTurns(ctx, openings, budget)
	}
	_ = s.journal.flush()
	if errors.Is(err, errNotSaved) {
		s.warn("the search stops early: %v", err)
	} else if err != nil && !errors.Is(err, ctx.Err()) {
		return nil, err
	}
	if tree == nil {
		tree, err = s.bestFound(openings)
		if err != nil {
			return nil, err
		}
	}
	return tree, s.checkBounds(s.progress.Lower, s.progress.Upper)
}

// takeTurns returns a tree only if it is proved the best.
func (s *Search) takeTurns(ctx context.Context, openings []*opening, budget time.Duration) (*numberley.Tree, error) {
	b, contenders := newBeam(int(s.rules.Count())), openings
	var longest time.Duration
	for turn := budget / 10; ; b.width = min(max(b.width*3/2, 4), widestBeam) {
		short, cancel := context.WithTimeout(ctx, turn)
		tree, err := s.raiseLowerBound(short, openings)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			return tree, err
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		began, before := time.Now(), s.progress.Upper
		for _, o := range byUpperBound(contenders) {
			if err := s.widen(ctx, b, openings, o); err != nil {
				return nil, err
			}
		}
		// An opening stays in while one more round like this could put it ahead.
		gain := cmp.Or(before, impossible) - cmp.Or(s.progress.Upper, impossible)
		contenders = slices.DeleteFunc(slices.Clone(contenders), func(o *opening) bool {
			return s.progress.Upper > 0 && o.upper() > s.progress.Upper+gain+s.progress.Upper/2000
		})
		// Once the beam stops gaining, the time is better spent on the proof.
		turn = time.Since(began) / 10
		if gain == 0 {
			longest = 2 * max(longest, time.Since(began))
			turn = longest
		}
	}
}

// raiseLowerBound closes the gap step by step, and returns the best strategy once it is closed.
func (s *Search) raiseLowerBound(ctx context.Context, openings []*opening) (*numberley.Tree, error) {
	for p := &s.progress; p.Upper > 0 && p.Upper-p.Lower > p.Upper/50+10; {
		limit := p.Lower + (p.Upper-p.Lower)/4
		for _, o := range byUpperBound(openings) {
			if _, err := s.solveOpening(ctx, openings, o, limit); err != nil {
				return nil, err
			}
		}
	}
	return s.solveOpenings(ctx, openings)
}

// widen gives each cell of an opening the best tree within a beam.
func (s *Search) widen(ctx context.Context, b *beam, openings []*opening, o *opening) error {
	s.beam = b
	defer func() { s.beam = nil }()
	for _, cell := range o.cells {
		limit := cell.foundTotal
		if cell.tree != nil || cell.lower >= limit {
			continue
		}
		total, err := s.totalBelow(ctx, cell.Position, limit)
		if err != nil {
			return err
		}
		if total >= limit {
			continue
		}
		tree, total, err := s.playOut(ctx, s, cell.Position)
		if err != nil {
			return err
		}
		cell.offer(tree, total)
		if err := s.save(cell, total, tree, foundSuffix); err != nil {
			return err
		}
		s.report(openings)
	}
	return nil
}

// bestFound joins the best trees in hand. A cell that has none yet guesses its lowest candidate each time.
func (s *Search) bestFound(openings []*opening) (*numberley.Tree, error) {
	lowest := numberley.GuesserFunc(func(p numberley.Position) numberley.Code { return p.Candidates[0] })
	var best *opening
	least := impossible
	for _, o := range byUpperBound(openings) {
		for _, cell := range o.cells {
			if cell.found == nil && best == nil {
				if tree, total, err := s.playOut(context.Background(), lowest, cell.Position); err == nil {
					cell.offer(tree, total)
				}
			}
		}
		if total := o.total(func(cell *subproblem) int { return cell.foundTotal }); total < least {
			best, least = o, total
		}
	}
	if best == nil {
		return nil, fmt.Errorf("in the time given, no %s was found to win within %s, nor was that proved impossible",
			s.strategies(), words.Count(s.options.MaxGuesses, "guess"))
	}
	s.progress.Upper = least
	for _, cell := range best.cells { // so that a shorter run does no worse
		if err := s.save(cell, cell.foundTotal, cell.found, foundSuffix); err != nil {
			s.warn("a rerun may find a worse strategy: %v", err)
			break
		}
	}
	return best.tree(), nil
}
