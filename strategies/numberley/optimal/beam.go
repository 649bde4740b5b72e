package optimal

import (
	"math"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/partition"
)

// A beam confines the search, at every set but the small ones, to the guesses with the best
// few estimates. The search then finds the best strategy made of such guesses, which bounds
// the least total from above.
//
// Guesses that tie are all in or all out. So what the beam finds for a set depends on nothing but
// the set, up to symmetry, and the cache can keep it under the beam's width.
type beam struct {
	width     int     // the number of different estimates
	estimates []int64 // of a cell's total by its size, in parts of estimateUnit
	excess    []int64 // the same, beyond one guess for each candidate
}

const (
	exactSet     = 24 // up to this size a set is searched in full
	estimateUnit = 1 << 10
	widestBeam   = worstRank
)

// newBeam returns a beam of width 1. Its estimates are a rough fit to the totals of solved sets.
func newBeam(secrets int) *beam {
	b := &beam{width: 1, estimates: make([]int64, secrets+1), excess: make([]int64, secrets+1)}
	for size := 1; size <= secrets; size++ {
		n := float64(size)
		large := n * (1 + 0.47*math.Log(n))
		small := 2*n - 1 + 0.03*(n-1)*(n-2)*min(1, 20/n)
		b.estimates[size] = int64(estimateUnit * max(large, small))
		b.excess[size] = b.estimates[size] - estimateUnit*int64(size)
	}
	return b
}

// widthFor is less for the largest sets, where the estimates rank guesses well and each costs much to try.
func (b *beam) widthFor(size int) int {
	if size > len(b.estimates)/24 {
		return 1 + b.width/8
	}
	return b.width
}

func (s *Search) inBeam(n *node) bool { return s.beam != nil && n.size > exactSet }

// listBeam fills a frame with the guesses of the beam for the loaded node, ranked by their estimates.
func (w *worker) listBeam(n *node, f *frame) {
	width := w.beam.widthFor(n.size)
	best, estimates := w.best[:0], w.estimates[:0] // the least different estimates, and that of each option
	maxEstimate := func() int64 {
		if len(best) < width {
			return math.MaxInt64 / 2
		}
		return best[width-1]
	}
	for _, list := range []*partition.List{&f.candidates, f.others} {
		candidates, sieved := list == &f.candidates, int64(0)
		for block := 0; list != nil && block < list.Blocks() && w.ctx.Err() == nil; block++ {
			if sieved != maxEstimate() && n.size <= partition.MaxSieved {
				sieved = maxEstimate()
				w.sieve.Below(sieved+1-estimateUnit*int64(n.size-1), w.beam.excess[:n.size+1])
			}
			w.counter.Count(list, block)
			for lane := range w.counter.Passing(&w.sieve, list, block).All() {
				estimate, candidate := w.counter.Sum(lane, w.beam.estimates)
				if candidate != candidates || estimate > maxEstimate() {
					continue
				}
				if at, found := slices.BinarySearch(best, estimate); !found {
					best = slices.Insert(best, at, estimate)[:min(len(best)+1, width)]
				}
				f.options = append(f.options, newOption(0, 0, candidate, block*w.layout.Lanes()+lane))
				estimates = append(estimates, estimate)
			}
		}
	}
	kept := f.options[:0]
	for i, o := range f.options {
		if rank, found := slices.BinarySearch(best, estimates[i]); found {
			kept = append(kept, o.ranked(rank))
		}
	}
	f.options, w.best, w.estimates = kept, best, estimates
}
