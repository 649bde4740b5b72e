package optimal

import "github.com/puzzlelab/puzzlelab/strategies/numberley/internal/partition"

// The sizes of sets at which the search changes its ways.
const (
	quickSet = 9  // from here a guess that is no candidate often cannot tell all candidates apart
	smallSet = 32 // up to here one ply of look-ahead nearly always gives the total
	partsSet = 48 // up to here the number of cells says nearly all about a guess
)

// byParts reports whether a node's guesses are bounded by their numbers of cells alone.
func (w *worker) byParts(n *node) bool {
	switch {
	case w.options.Objective == FewestAtWorst:
		return n.left <= 3
	case n.fixedOrder: // changing this would change the trees, and so their digests
		return n.left > 3 && n.size <= 32 && w.rules.Length <= 4
	default:
		return n.left > 3 && n.size <= partsSet
	}
}

// scan bounds the total after each of the candidates in a list, or each of the
// other guesses, for the node that the counter holds. It returns the scanner's limit.
func (w *worker) scan(n *node, s *scanner) int {
	rest := n.size // other than the guess itself
	if s.candidates {
		rest--
	}
	most := min(rest, n.branches)
	switch {
	case !w.byParts(n):
		w.scanSizes(n, s)
	case w.options.Objective == LeastTotal: // a cell of s candidates needs at least 2s-1 more guesses
		w.scanParts(s, n.size+2*rest, 0, most)
	case n.left == 3: // all but one secret of each cell need the last guess
		w.scanParts(s, rest, 0, most)
	default: // only a guess that tells all candidates apart will do
		w.scanParts(s, 2*rest, rest, most)
	}
	return s.limit
}

// A scanner collects the guesses of a list whose bounds are below a limit. Without options
// to collect, it lowers its limit to the least bound.
type scanner struct {
	list       *partition.List
	among      partition.Mask // if not nil, only these guesses count, and no options are collected
	candidates bool
	limit      int
	options    *[]option
}

func (s *scanner) offer(total, rank, index int) {
	switch {
	case total >= s.limit:
	case s.options == nil:
		s.limit = total
	default:
		*s.options = append(*s.options, newOption(total, rank, s.candidates, index))
	}
}

// scanParts bounds a guess by a base less its number of cells, which must lie in a range.
func (w *worker) scanParts(s *scanner, base, least, most int) {
	least = max(least, base-s.limit+1)
	if s.options == nil {
		if parts := w.counter.MostParts(s.list, s.among, least-1, most); parts >= least {
			s.limit = base - parts
		}
		return
	}
	for block, reach := range w.counter.Reach(s.list, least) {
		if least > min(reach, most) {
			continue
		}
		for lane := range w.counter.Parts(s.list, block, least).All() {
			s.offer(base-w.counter.PartsOf(lane), 0, block*w.layout.Lanes()+lane)
		}
	}
}

// scanSizes bounds a guess by the floors of its cells.
func (w *worker) scanSizes(n *node, s *scanner) {
	objective := w.options.Objective
	step, each := objective.step(n.size, n.left), objective.step(1, n.left-1)
	floors := w.cellFloors(n)
	// Before any excess a guess costs this much, and one that can win a little less.
	base := step + each*n.size
	if s.candidates {
		base -= each
	}
	sieved := 0
	for block := range s.list.Blocks() {
		if w.ctx.Err() != nil || s.options == nil && s.limit <= n.bound.total() {
			break // it was interrupted, or no guess can have a lower bound
		}
		first := block * w.layout.Lanes()
		if s.among != nil && s.among[first/64:min(len(s.among), (first+w.layout.Lanes())/64)].Empty() {
			continue
		}
		if sieved != s.limit {
			sieved = s.limit
			w.sieve.Below(int64(s.limit-base), floors.excess[:n.size+1])
		}
		w.counter.Count(s.list, block)
		passing := w.counter.Passing(&w.sieve, s.list, block)
		for word := range passing {
			if s.among != nil && passing[word] != 0 {
				passing[word] &= s.among[first/64+word]
			}
		}
		for lane := range passing.All() {
			sum, candidate := w.counter.Sum(lane, floors.all)
			if candidate != s.candidates || sum >= int64(s.limit-step) {
				continue
			}
			rank := 0
			if s.options != nil && objective == FewestAtWorst {
				// Its floors are often all 0, so guesses of equal bounds are ranked by how evenly they split.
				squares, _ := w.counter.Sum(lane, w.squares)
				rank = int(squares * worstRank / int64(n.size) / int64(n.size))
			}
			s.offer(step+int(sum), rank, first+lane)
		}
	}
}
