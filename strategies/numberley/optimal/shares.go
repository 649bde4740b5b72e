package optimal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/symmetry"
)

// A guessShare is some of the guesses at a position, to be searched up to a limit: all of them, or
// those at even steps down the list of all but the most promising.
type guessShare struct {
	cell         *subproblem
	limit        int
	first, every int // every is 0 for all guesses
	weight       float64
}

// SolveShare solves the index-th of count shares of the search, from 1, into
// Options.State, and returns how many subproblems it has a part in. A later Solve gathers them.
func (s *Search) SolveShare(ctx context.Context, index, count int) (int, error) {
	if s.options.Objective != LeastTotal {
		return 0, errors.New("only the search for the least total can be shared out")
	}
	if s.options.State == "" || index < 1 || index > count {
		return 0, fmt.Errorf("share %d of %d: it needs a state folder, and an index from 1 to the number of shares",
			index, count)
	}
	openings, err := s.openings(ctx)
	if err != nil {
		return 0, err
	}
	share := s.share(ctx, openings, index-1, count)
	s.progress.Steps = 0
	for _, p := range share {
		s.progress.Steps += p.cell.steps()
	}
	for _, p := range share {
		err = s.solvePart(ctx, p)
		if err != nil {
			break
		}
		s.progress.Done += p.cell.steps()
		s.report(openings)
	}
	return len(share), cmp.Or(s.journal.flush(), err)
}

// share deals the search out, and returns the parts of one share, heaviest first. Every shard
// comes to the same deal, whatever its state folder holds.
func (s *Search) share(ctx context.Context, openings []*opening, index, count int) []guessShare {
	best := impossible
	for _, o := range openings {
		best = min(best, o.greedy())
	}
	// No shard knows the optimum, so all aim at a total that is likely to be a little above it.
	// If the aim is too low, the last run has more left to prove.
	aim := best + 1 - best/160
	var whole, parts, share []guessShare
	var all float64
	for _, o := range openings {
		for _, cell := range o.cells {
			p := s.wholePart(cell, s.target(o, cell, aim))
			whole = append(whole, p)
			all += p.weight
		}
	}
	loads := make([]float64, min(count, maxShares))
	for _, p := range whole {
		parts = s.divide(ctx, parts, p, all/float64(len(loads))/2)
	}
	slices.SortStableFunc(parts, func(a, b guessShare) int { return cmp.Compare(b.weight, a.weight) })
	for _, p := range parts {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += p.weight
		if lightest == index {
			share = append(share, p)
		}
	}
	return share
}

// maxShares is the number of shares that get any work.
const maxShares = 1024

// wholePart weighs a subproblem by a rough fit to searches that have been timed. Symmetry
// leaves fewer guesses to try, and a bound gets much cheaper to prove as it falls short of the total.
func (s *Search) wholePart(cell *subproblem, limit int) guessShare {
	shuffles := symmetry.NewGroup(s.rules, symmetry.Guessed(cell.History), symmetry.Digits{}).Shuffles()
	p := guessShare{
		cell:   cell,
		limit:  limit,
		weight: math.Pow(float64(len(cell.Candidates)), 2.5) / math.Sqrt(float64(shuffles)),
	}
	if floor := s.floor(cell.Position); limit <= cell.greedy {
		p.weight *= math.Pow(float64(max(limit-floor, 0))/float64(cell.greedy+1-floor), 20)
	}
	return p
}

// divide appends a whole part, in pieces if it is too heavy. Up to half of the work goes into
// its most promising guess, whose cells become subproblems of their own.
func (s *Search) divide(ctx context.Context, parts []guessShare, p guessShare, maxWeight float64) []guessShare {
	if p.weight <= maxWeight || len(p.cell.Candidates) < sharedCandidates || p.cell.greedy == impossible {
		return append(parts, p)
	}
	w := s.takeWorker(ctx)
	defer s.workers.Put(w)
	_, f := w.differentGuesses(p.cell.Position, impossible)
	if len(f.options) == 0 {
		return append(parts, p)
	}
	leading := s.newOpening(ctx, p.cell.Position, f.guess(f.options[0]), nil)
	ahead := p.weight * min(0.5, 20/float64(len(f.options)))
	var cells []guessShare
	var all float64
	for _, cell := range leading.cells {
		whole := s.wholePart(cell, s.target(leading, cell, p.limit))
		cells = append(cells, whole)
		all += whole.weight
	}
	for _, cell := range cells {
		cell.weight *= ahead / max(all, 1)
		parts = s.divide(ctx, parts, cell, maxWeight)
	}
	p.every = int((p.weight-ahead)/maxWeight) + 1
	p.weight = (p.weight - ahead) / float64(p.every)
	for p.first = range p.every {
		parts = append(parts, p)
	}
	return parts
}

// differentGuesses lists one of each class of the guesses that might give a total below a limit.
func (w *worker) differentGuesses(p numberley.Position, limit int) (*node, *frame) {
	n := w.node(p)
	f := w.frame(n)
	w.list(n, f, limit)
	f.options = slices.DeleteFunc(f.options, func(o option) bool { return !f.group.Keeps(f.guess(o)) })
	return n, f
}

// solvePart searches a part. What it learns of the sets below goes into the journal.
func (s *Search) solvePart(ctx context.Context, p guessShare) error {
	if p.every == 0 || p.cell.tree != nil || p.cell.lower >= p.limit {
		return s.tighten(ctx, p.cell, p.limit)
	}
	w := s.takeWorker(ctx)
	defer s.workers.Put(w)
	limit := realLimit(min(p.limit, p.cell.upper+1))
	n, f := w.differentGuesses(p.cell.Position, limit)
	for i := 1 + p.first; i < len(f.options) && f.options[i].total() < limit && ctx.Err() == nil; i += p.every {
		for _, o := range f.options[:min(len(f.options), 4)] { // another shard may have solved it by now
			limit = min(limit, w.knownTotal(n, f, f.guess(o)))
		}
		limit = min(limit, w.try(n, f, f.guess(f.options[i]), limit))
	}
	return ctx.Err()
}

// knownTotal returns the total after a guess if the cache has that of its large cells, and otherwise impossible.
func (w *worker) knownTotal(n *node, f *frame, guess numberley.Code) int {
	cells, total := w.split(n, f, guess)
	for i := len(cells) - 1; i >= 0; i-- {
		cell := &cells[i]
		total -= cell.bound.total()
		w.recall(cell)
		if cell.bound.effort() != exact && cell.size > partsSet {
			return impossible
		}
		total += w.solve(cell, impossible)
	}
	return total
}
