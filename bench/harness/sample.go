package harness

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// Sample returns the workload of n instances of a valid workload, drawn with a seed. If
// the workload has no more than n, or its referee takes no samples, it returns the
// workload itself, and false.
func Sample(w Workload, n int64, seed uint64) (Workload, bool) {
	if referee := w.Referee(); referee.Sample == nil || n >= referee.Instances {
		return w, false
	}
	return sample{w, n, seed}, true
}

// Unsampled returns the workload that a sample was drawn from, or any other as it is.
func Unsampled(w Workload) Workload {
	if s, ok := w.(sample); ok {
		return s.Workload
	}
	return w
}

type sample struct {
	Workload
	n    int64
	seed uint64
}

// Label implements Workload.
func (s sample) Label() string {
	label := fmt.Sprintf("%s,sample=%d", s.Workload.Label(), s.n)
	if s.seed != 1 {
		label += fmt.Sprintf(",sample-seed=%d", s.seed)
	}
	return label
}

// Params implements Workload.
func (s sample) Params() results.Params {
	p := s.Workload.Params()
	p.Sample, p.SampleSeed = s.n, s.seed
	return p
}

// Referee implements Workload. No optimum is claimed for a sample: a strategy that knew
// its instances could beat the best for the whole.
func (s sample) Referee() Referee {
	whole := s.Workload.Referee()
	referee := whole.Sample(s.draw(whole.Instances))
	referee.Optimum = nil
	referee.Sample = nil
	referee.population = whole.Instances
	return referee
}

// draw chooses the instances by Floyd's algorithm. Its choice is part of the file format.
func (s sample) draw(population int64) []int64 {
	source, chosen := rand.NewPCG(s.seed, s.seed), map[int64]bool{}
	for last := population - s.n; last < population; last++ {
		pick := int64(source.Uint64() % uint64(last+1))
		if chosen[pick] {
			pick = last
		}
		chosen[pick] = true
	}
	return slices.Sorted(maps.Keys(chosen))
}

// meanInterval returns Student's interval for the mean of a population, from a sample
// that was drawn without replacement, or nil if the sample is too small to have a spread.
func meanInterval(e results.Entry, population int64) *results.Interval {
	if e.Solved < 2 {
		return nil
	}
	mean, _, standardError := e.Histogram.Mean()
	n := float64(e.Solved)
	unseen := 1 - float64(e.Instances)/float64(population)
	if e.NotRepeatable != "" {
		unseen = 1 // a random player's games are a sample even where all instances are played
	}
	margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * standardError * math.Sqrt(unseen)
	// The rounding makes it the same on every CPU.
	round := func(x float64) float64 { return math.Round(x*1e6) / 1e6 }
	return &results.Interval{Low: round(max(mean-margin, 0)), High: round(mean + margin)} // no count is negative
}
