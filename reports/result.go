package reports

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A result is an entry as the reports see it, with its statistics.
type result struct {
	results.Entry
	name       string
	source     int
	machine    int      // from 1
	conditions []string // of its timings, where they are not the same for all beside it
	style      chart.Style
}

func (r *result) ok() bool    { return r.Status == results.OK }
func (r *result) timed() bool { return r.ok() && len(r.Samples) > 0 }

// thinks reports whether the result's time is that of finding the answers.
func (r *result) thinks() bool { return r.timed() && r.Kind != results.Replay }

func (r *result) threads() int { return r.Samples[0].Threads }

func (r *result) size() float64 {
	_, size := r.Params.Series()
	return size
}

// label is the name, with the seed where the figures depend on one.
func (r *result) label() string {
	if len(r.Seeds) > 0 {
		return fmt.Sprintf("%s (seed %d)", r.name, r.Seeds[0].Seed)
	}
	return r.name
}

// timedLabel is the name, with what a reader must know to compare its timings.
func (r *result) timedLabel() string {
	if len(r.conditions) > 0 {
		return r.name + " [" + strings.Join(r.conditions, ", ") + "]"
	}
	return r.name
}

// least returns the proved or else the presumed optimum, or nil.
func (r *result) least() *big.Int { return cmp.Or(r.Optimum, r.Presumed) }

// excess returns the total beyond the optimum, or nil if either is unknown.
func (r *result) excess() *big.Int {
	if !r.ok() || r.least() == nil {
		return nil
	}
	return new(big.Int).Sub(r.Total, r.least())
}

func (r *result) exceeds() bool { return r.excess() != nil && r.excess().Sign() != 0 }

// meanAndSpread treats the instances as the whole population that they are.
func (r *result) meanAndSpread() (mean, deviation float64) {
	if len(r.Histogram) == 0 {
		return 0, 0
	}
	var values, counts []float64
	for _, bin := range r.Histogram {
		values, counts = append(values, float(bin.Value)), append(counts, float64(bin.Count))
	}
	return stat.PopMeanStdDev(values, counts)
}

// solvedIn returns the number of secrets that take a number of guesses.
func (r *result) solvedIn(guesses int) int64 {
	for _, bin := range r.Histogram {
		if bin.Value.Int64() == int64(guesses) {
			return bin.Count
		}
	}
	return 0
}

// times returns the least, the median and the greatest wall time, in nanoseconds.
func (r *result) times() (low, median, high float64) {
	return r.quantiles(func(s results.Sample) float64 { return float64(s.Wall) })
}

func (r *result) quantiles(of func(results.Sample) float64) (low, median, high float64) {
	var values []float64
	for _, s := range r.Samples {
		values = append(values, of(s))
	}
	slices.Sort(values)
	return values[0], stat.Quantile(0.5, stat.Empirical, values, nil), values[len(values)-1]
}

func (r *result) medianTime() float64 {
	_, median, _ := r.times()
	return median
}

// seedRange returns the least and the greatest total over the seeds.
func (r *result) seedRange() (low, high float64) {
	low, high = float(r.Total), float(r.Total)
	for _, s := range r.Seeds {
		low, high = min(low, float64(s.Total)), max(high, float64(s.Total))
	}
	return low, high
}

// seedMean returns the mean total over the seeds, and half the width of its 95%
// confidence interval. It needs two seeds.
func (r *result) seedMean() (mean, margin float64) {
	var totals []float64
	for _, s := range r.Seeds {
		totals = append(totals, float64(s.Total))
	}
	mean, deviation := stat.MeanStdDev(totals, nil)
	n := float64(len(totals))
	return mean, distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * deviation / math.Sqrt(n)
}

// tree returns the guesser's tree if it is there and whole.
func (r *result) tree() results.Tree {
	if !r.ok() || r.Detail == nil || r.Detail.CutAt != 0 {
		return nil
	}
	return r.Detail.Tree
}

// guessesBySecret needs a whole tree.
func (r *result) guessesBySecret() map[string]int {
	guesses := make(map[string]int, r.Instances)
	for _, node := range r.tree() {
		if node.Wins {
			guesses[node.Guess] = node.Turn
		}
	}
	return guesses
}

// ranked returns results best first: by total, worst case and, outside Numberley,
// time. Those without a score come last.
func ranked(step []*result) []*result {
	return slices.SortedStableFunc(slices.Values(step), func(a, b *result) int {
		if !a.ok() || !b.ok() {
			return cmp.Compare(a.standing(), b.standing())
		}
		order := cmp.Or(a.Total.Cmp(b.Total), a.Worst.Cmp(b.Worst))
		if order == 0 && a.Puzzle != results.Numberley && a.timed() && b.timed() {
			return cmp.Compare(a.medianTime(), b.medianTime())
		}
		return order
	})
}

func (r *result) standing() int {
	return slices.Index([]bool{r.ok(), r.Status.Failed(), true}, true)
}

func where(rs []*result, keep func(*result) bool) []*result {
	return slices.DeleteFunc(slices.Clone(rs), func(r *result) bool { return !keep(r) })
}

func names(rs []*result) string {
	var list []string
	for _, r := range rs {
		list = append(list, r.name)
	}
	return words.List(list)
}

func float(n *big.Int) float64 {
	f, _ := n.Float64()
	return f
}

func duration(ns float64) string { return words.Duration(time.Duration(ns)) }
