package optimal

import (
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/partition"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/symmetry"
)

// An option is a guess and a lower bound on the total that it leads to, packed so
// that the promising ones sort first: by bound, by rank, then candidates, then by code.
type option uint64

const (
	indexBits  = 21 // for numberley.MaxSecrets
	otherBit   = 1 << indexBits
	totalShift = 33
	worstRank  = 1<<(totalShift-indexBits-1) - 1
)

func newOption(total, rank int, candidate bool, index int) option {
	o := option(total)<<totalShift | option(rank)<<(indexBits+1) | option(index)
	if !candidate {
		o |= otherBit
	}
	return o
}

func (o option) total() int { return int(o >> totalShift) }

func (f *frame) guess(o option) numberley.Code {
	if o&otherBit != 0 {
		return f.others.Codes[o%otherBit]
	}
	return f.candidates.Codes[o%otherBit]
}

// list fills the frame with the guesses that might give a total below the limit,
// best first.
func (w *worker) list(n *node, f *frame, limit int) {
	digits := w.digits(n)
	f.group = symmetry.NewGroup(w.rules, n.guesses, digits)
	f.options = f.options[:0]
	w.counter.Load(n.candidates)
	w.scan(n, w.layout.Pack(&f.candidates, n.candidates), true, limit, &f.options)
	if w.rules.Guesses != numberley.Consistent {
		f.others = w.catalog.Guesses(digits)
		w.scan(n, f.others, false, limit, &f.options)
	}
	w.sort(f.options)
}

// sort orders options that were listed in the order of the tie-break. Their totals
// lie close together, so counting them is several times as fast as comparing.
func (w *worker) sort(options []option) {
	if len(options) < 32 || w.options.Objective == FewestAtWorst {
		slices.Sort(options)
		return
	}
	least := slices.Min(options).total()
	span := slices.Max(options).total() - least + 1
	w.starts = slices.Grow(w.starts[:0], span+1)[:span+1]
	clear(w.starts)
	for _, o := range options {
		w.starts[o.total()-least+1]++
	}
	for i := range span {
		w.starts[i+1] += w.starts[i]
	}
	w.unsorted = append(w.unsorted[:0], options...)
	for _, o := range w.unsorted {
		at := &w.starts[o.total()-least]
		options[*at] = o
		*at++
	}
}

// Up to this many candidates, the number of cells says nearly all about a guess.
const fewCandidates = 32

// scan bounds the total after each of the candidates in a list, or each of the
// other guesses, for the node that the counter holds. It collects the guesses
// below the limit in options. Without options it returns the least bound, or the
// limit if none is below it.
func (w *worker) scan(n *node, list *partition.List, candidates bool, limit int, options *[]option) int {
	s := scanner{list: list, candidates: candidates, limit: limit, options: options}
	switch size, cells := len(n.candidates), len(w.layout.Replies()); {
	case w.options.Objective == FewestAtWorst:
		w.scanAtWorst(n, &s)
	case size > fewCandidates || n.left <= 3 || !w.layout.Narrow():
		w.scanSizes(n, &s)
	case candidates: // a cell of s candidates needs at least 2s-1 more guesses
		w.scanParts(&s, 3*size-2, min(size-1, cells))
	default:
		w.scanParts(&s, 3*size, min(size, cells))
	}
	return s.limit
}

type scanner struct {
	list       *partition.List
	candidates bool
	limit      int
	options    *[]option
}

func (s *scanner) offer(total, rank, block, lane int) {
	switch {
	case total >= s.limit:
	case s.options == nil:
		s.limit = total
	default:
		*s.options = append(*s.options, newOption(total, rank, s.candidates, block*partition.Lanes+lane))
	}
}

// scanParts bounds a guess by a base less its number of cells, of which it has at most so many.
func (w *worker) scanParts(s *scanner, base, most int) {
	var parts [partition.Lanes]uint8
	for block := 0; base-most < s.limit && block < s.list.Blocks(); block++ {
		var lanes uint32
		block, lanes = w.counter.Parts(s.list, block, base-s.limit+1, &parts)
		for ; lanes != 0; lanes &= lanes - 1 {
			lane := bits.TrailingZeros32(lanes)
			s.offer(base-int(parts[lane]), 0, block, lane)
		}
	}
}

// scanSizes bounds a guess by the floors of its cells.
func (w *worker) scanSizes(n *node, s *scanner) {
	size, level := len(n.candidates), w.floors.level(n.left-1)
	sieved := 0
	for block := 0; block < s.list.Blocks() && (block%64 != 63 || w.ctx.Err() == nil); block++ {
		if sieved != s.limit {
			sieved = s.limit
			// Before any excess a guess costs 2 for each candidate, but 1 for a winner.
			w.sieve.Below(int64(s.limit-2*size+1), w.floors.excess[level][:size+1])
		}
		w.counter.Count(s.list, block)
		for lanes := w.counter.Passing(&w.sieve) & s.list.Used(block); lanes != 0; lanes &= lanes - 1 {
			lane := bits.TrailingZeros32(lanes)
			if sum, candidate := w.counter.Sum(lane, w.floors.totals[level]); candidate == s.candidates {
				s.offer(size+int(min(sum, impossible)), 0, block, lane)
			}
		}
	}
}
