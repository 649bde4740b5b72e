package optimal

import (
	"cmp"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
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
	o := (option(total)<<totalShift | option(index)).ranked(rank)
	if !candidate {
		o |= otherBit
	}
	return o
}

func (o option) ranked(rank int) option { return o | option(rank)<<(indexBits+1) }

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
	digits := symmetry.Classify(w.rules, n.guesses, n.codes())
	f.group = symmetry.NewGroup(w.rules, n.guesses, digits)
	f.options = f.options[:0]
	f.others = w.others(digits)
	w.layout.Pack(&f.candidates, n.codes())
	w.load(n)
	if w.inBeam(n) {
		w.listBeam(n, f)
	} else {
		if !w.byParts(n) && !n.fixedOrder {
			w.narrow(n, f.others)
		}
		w.scan(n, &scanner{list: &f.candidates, candidates: true, limit: limit, options: &f.options})
		if f.others != nil {
			w.scan(n, &scanner{list: f.others, limit: limit, options: &f.options})
		}
	}
	switch {
	case n.fixedOrder:
		slices.SortFunc(f.options, func(a, b option) int {
			return cmp.Or(cmp.Compare(a>>indexBits, b>>indexBits), cmp.Compare(f.guess(a), f.guess(b)))
		})
	case len(f.options) < 32 || w.inBeam(n) || w.options.Objective == FewestAtWorst: // few, or with ranks
		slices.Sort(f.options)
	default:
		w.sort(f.options)
	}
	f.floors = w.cellFloors(n)
}

// sort orders options that were listed in the order of the tie-break. Their totals
// lie close together, so counting them is several times as fast as comparing.
func (w *worker) sort(options []option) {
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
