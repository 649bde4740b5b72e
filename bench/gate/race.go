package gate

import (
	"fmt"
	"slices"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"golang.org/x/perf/benchmath"
)

const (
	alpha     = 0.05 // the chance of a false alarm that a whole check may run
	suspicion = 0.2  // the p-value below which a growth is looked at again

	// Allocation may grow by this much unremarked: the runtime's own varies.
	allocationSlack = 32 << 10
)

// A race is the samples of one probe, on the old side and the new.
type race struct {
	probe
	key     results.Key
	samples [2][]results.Sample
	retrial *race // fresh samples, if the first made it a suspect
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

// A difference compares the two sides' medians.
type difference struct {
	figure
	before, after float64
	p             float64 // of the Mann-Whitney U test
}

func (r *race) compare(f figure) difference {
	var sides [2]*benchmath.Sample
	for side, samples := range r.samples {
		values := make([]float64, len(samples))
		for i, s := range samples {
			values[i] = f.of(s)
		}
		sides[side] = benchmath.NewSample(values, &benchmath.DefaultThresholds)
	}
	median := func(side int) float64 { return benchmath.AssumeNothing.Summary(sides[side], 1-alpha).Center }
	return difference{f, median(oldSide), median(newSide), benchmath.AssumeNothing.Compare(sides[oldSide], sides[newSide]).P}
}

func (d difference) percent() float64 { return 100 * (d.after - d.before) / max(d.before, 1) }

func (d difference) exceeds(threshold, level float64) bool {
	return d.p < level && d.percent() > threshold && d.after-d.before > d.slack
}

func (d difference) String() string { return fmt.Sprintf("%+.1f%% (p=%.1g)", d.percent(), d.p) }

// finding fails a figure only if its growth is significant over all its samples,
// and again in the fresh ones alone. Each time alpha is shared out among all the
// comparisons made (Bonferroni's correction).
func (r *race) finding(f figure, threshold float64, races, retrials int) Finding {
	all := race{samples: r.samples}
	if r.retrial != nil {
		for side := range all.samples {
			all.samples[side] = slices.Concat(r.samples[side], r.retrial.samples[side])
		}
	}
	d := all.compare(f)
	finding := Finding{r.key, Pass, f.name, f.show(d.before), f.show(d.after), d.String()}
	if r.retrial == nil || !d.exceeds(threshold, alpha/float64(races*len(figures()))) {
		return finding
	}
	if r.retrial.compare(f).exceeds(threshold, alpha/float64(retrials*len(figures()))) {
		finding.Level = Fail
	} else {
		finding.Message += ", unconfirmed"
	}
	return finding
}
