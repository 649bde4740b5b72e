package gate

import (
	"fmt"
	"slices"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"golang.org/x/perf/benchmath"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	alpha     = 0.05 // the chance of a false alarm that a whole check may run
	suspicion = 0.5  // the p-value below which a growth is looked at again

	// Allocation may grow by this much unremarked: the runtime's own varies.
	allocationSlack = 32 << 10
)

// pairedSamples are the samples of one case, on the old side and the new.
type pairedSamples struct {
	timingCase
	key     results.Key
	samples [2][]results.Sample
	fresh   *pairedSamples // fresh samples, if the first made it a suspect
}

// A figure is something that samples measure.
type figure struct {
	name  string
	of    func(results.Sample) float64
	show  func(float64) string
	slack float64
}

func figures() []figure {
	return []figure{
		{"time", func(s results.Sample) float64 { return float64(s.Wall) }, func(ns float64) string { return words.Duration(time.Duration(ns)) }, 0},
		{"bytes", func(s results.Sample) float64 { return float64(s.Bytes) }, words.Bytes, allocationSlack},
	}
}

// A difference compares the two sides pair by pair. The samples of a pair were taken
// one right after the other, so a slow spell of the machine cancels in their ratio.
type difference struct {
	figure
	before, after float64 // the medians
	percent       float64 // the median growth within a pair
	p             float64 // the chance that the new side loses so many pairs by luck
}

func (r *pairedSamples) compare(f figure) difference {
	var before, after, growths []float64
	var lost, decided float64
	for i, sample := range r.samples[oldSide] {
		a, b := f.of(sample), f.of(r.samples[newSide][i])
		before, after, growths = append(before, a), append(after, b), append(growths, 100*(b-a)/max(a, 1))
		if b != a {
			decided++
		}
		if b > a {
			lost++
		}
	}
	d := difference{f, median(before), median(after), median(growths), 1}
	if lost > 0 { // the sign test, which assumes nothing about the noise
		d.p = distuv.Binomial{N: decided, P: 0.5}.CDF(decided - lost)
	}
	return d
}

func median(values []float64) float64 {
	return benchmath.AssumeNothing.Summary(benchmath.NewSample(values, &benchmath.DefaultThresholds), 1-alpha).Center
}

func (d difference) exceeds(threshold, level float64) bool {
	return d.p < level && d.percent > threshold && (d.slack == 0 || d.after-d.before > d.slack)
}

func (d difference) String() string { return fmt.Sprintf("%+.1f%% (p=%.1g)", d.percent, d.p) }

// finding fails a figure only if its growth is significant over all its samples,
// and again in the fresh ones alone. Each time alpha is shared out among all the
// comparisons made (Bonferroni's correction).
func (r *pairedSamples) finding(f figure, threshold float64, timed, suspects int) Finding {
	all := pairedSamples{samples: r.samples}
	if r.fresh != nil {
		for side := range all.samples {
			all.samples[side] = slices.Concat(r.samples[side], r.fresh.samples[side])
		}
	}
	d := all.compare(f)
	finding := Finding{r.key, Pass, f.name, f.show(d.before), f.show(d.after), d.String()}
	if r.fresh == nil || !d.exceeds(threshold, alpha/float64(timed*len(figures()))) {
		return finding
	}
	if r.fresh.compare(f).exceeds(threshold, alpha/float64(suspects*len(figures()))) {
		finding.Level = Fail
	} else {
		finding.Message += ", unconfirmed"
	}
	return finding
}
