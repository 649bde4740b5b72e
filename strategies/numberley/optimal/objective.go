package optimal

import (
	"context"
	"errors"
	"math/bits"

	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/partition"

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
	if s.options.Objective == LeastTotal {
		return s.solveWithin(ctx)
	}
	// The cache knows a set together with the guesses left, so it serves every limit.
	for s.options.MaxGuesses = 1; ; s.options.MaxGuesses++ {
		if s.floors.of(int(s.rules.Count()), s.options.MaxGuesses) == impossible {
			continue
		}
		if tree, err := s.solveWithin(ctx); !errors.Is(err, ErrImpossible) {
			return tree, err
		}
	}
}

// newWorstFloors returns the floors for FewestAtWorst: the secrets beyond those that all
// guesses but the last can find, if each makes at most so many cells besides the win.
func newWorstFloors(secrets, cells int) floors {
	f := floors{objective: FewestAtWorst}
	for before, within := 0, 0; ; before, within = within, 1+max(cells, 1)*within {
		totals := make([]int64, secrets+1)
		for size := range totals {
			totals[size] = int64(max(size-before, 0))
			if size > within {
				totals[size] = impossible
			}
		}
		f.totals = append(f.totals, totals)
		if before >= secrets {
			return f
		}
	}
}

// scanAtWorst is scan for FewestAtWorst. With two guesses left only a guess that tells
// all candidates apart will do. With three, all but one secret of each cell need the last.
func (w *worker) scanAtWorst(n *node, s *scanner) {
	size := len(n.candidates)
	others := size // than the guess itself
	if s.candidates {
		others--
	}
	switch {
	case !w.layout.Narrow() || n.left > 3 || size > fewCandidates:
		w.scanCells(n, s)
	case n.left == 3:
		w.scanParts(s, others, min(others, len(w.layout.Replies())))
	case others < s.limit:
		var parts [partition.Lanes]uint8
		for block := 0; block < s.list.Blocks() && others < s.limit; block++ {
			var lanes uint32
			block, lanes = w.counter.Parts(s.list, block, others, &parts)
			for ; lanes != 0; lanes &= lanes - 1 {
				s.offer(others, 0, block, bits.TrailingZeros32(lanes))
			}
		}
	}
}

// scanCells bounds a guess by the floors of its cells. Those are often all 0, so guesses
// of equal bounds are ranked by how evenly they split.
func (w *worker) scanCells(n *node, s *scanner) {
	size, costs := len(n.candidates), w.floors.totals[w.floors.level(n.left-1)]
	sieved := 0
	for block := 0; block < s.list.Blocks() && s.limit > n.bound.total() && (block%64 != 63 || w.ctx.Err() == nil); block++ {
		if sieved != s.limit {
			sieved = s.limit
			w.sieve.Below(int64(s.limit), costs[:size+1])
		}
		w.counter.Count(s.list, block)
		for lanes := w.counter.Passing(&w.sieve) & s.list.Used(block); lanes != 0; lanes &= lanes - 1 {
			lane := bits.TrailingZeros32(lanes)
			sum, candidate := w.counter.Sum(lane, costs)
			if candidate != s.candidates || sum >= int64(s.limit) {
				continue
			}
			var squares int64
			if s.options != nil {
				squares, _ = w.counter.Sum(lane, w.squares)
			}
			s.offer(int(sum), int(squares*worstRank/int64(size)/int64(size)), block, lane)
		}
	}
}
