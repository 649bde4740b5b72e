package gate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"golang.org/x/perf/benchmath"
)

// MinSamples is the fewest samples a side with which a slowdown can be significant.
const MinSamples = 10

// DefaultSamples is the number of samples a side unless SpeedOptions say otherwise.
const DefaultSamples = 14

const (
	alpha = 0.05
	// Allocation may grow by this much unremarked: the runtime's own varies.
	allocationSlack = 32 << 10
)

// SpeedOptions tune [Speed].
type SpeedOptions struct {
	Filter
	Threshold float64 // the percentage by which a figure may grow
	Samples   int     // a side, in each round; 0 means DefaultSamples

	// Progress, if set, is told how many samples of a round have been taken.
	Progress func(round string, done, total int64)
}

// Speed times each strategy of two puzzlelab binaries, interleaved. It fails only
// for a growth in time or allocation that is significant, is larger than the
// threshold, and holds in a second round.
func Speed(ctx context.Context, oldBinary, newBinary string, options SpeedOptions) (*Verdict, error) {
	binaries := [2]string{oldBinary, newBinary}
	return judge(allProbes(), options, func(p probe, side int) (results.Entry, error) { return p.run(ctx, binaries[side]) })
}

// The sides of a comparison.
const (
	oldSide = iota
	newSide
)

// A sampler runs a probe once on one side.
type sampler func(p probe, side int) (results.Entry, error)

// A race is the samples of one probe.
type race struct {
	probe
	key     results.Key
	samples [2][]results.Sample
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

func judge(probes []probe, options SpeedOptions, sample sampler) (*Verdict, error) {
	if options.Samples == 0 {
		options.Samples = DefaultSamples
	}
	if options.Samples < MinSamples {
		return nil, fmt.Errorf("%d samples a side cannot show a significant difference: use at least %d", options.Samples, MinSamples)
	}
	v := new(Verdict)
	races, err := v.enter(probes, options.Filter, sample)
	if err != nil {
		return nil, err
	}
	if err := options.round("timing", races, sample); err != nil {
		return nil, err
	}
	first := options.compare(races)

	// The suspects start afresh: the samples that made them suspects are biased.
	var suspects []*race
	for _, r := range races {
		if slices.ContainsFunc(first, func(f Finding) bool { return f.Key == r.key && f.Level == Fail }) {
			suspects = append(suspects, &race{probe: r.probe, key: r.key})
		}
	}
	if err := options.round("confirming", suspects, sample); err != nil {
		return nil, err
	}
	second := options.compare(suspects)
	for _, f := range first {
		if f.Level == Fail {
			again := second[slices.IndexFunc(second, func(g Finding) bool { return g.Key == f.Key && g.Figure == f.Figure })]
			f.Level, f.Message = again.Level, f.Message+"; in the confirming round "+again.Message
		}
		v.Findings = append(v.Findings, f)
	}

	v.Compared, v.Passed = len(races), !v.has(Fail)
	v.Summary = fmt.Sprintf("PASS: %s timed; none takes over %g%% more time or memory.", words.Count(v.Compared, "strategy"), options.Threshold)
	if !v.Passed {
		v.Summary = fmt.Sprintf("FAIL: a regression; %s timed, with a threshold of %g%%.", words.Count(v.Compared, "strategy"), options.Threshold)
	}
	return v, nil
}

// enter warms each probe up on both sides, and returns those that can be compared.
func (v *Verdict) enter(probes []probe, filter Filter, sample sampler) ([]*race, error) {
	var listed []results.Entry
	for _, p := range probes {
		listed = append(listed, results.Entry{Key: p.Key})
	}
	if _, err := filter.apply(listed); err != nil {
		return nil, err
	}
	var races []*race
	for _, p := range probes {
		if !filter.Admits(p.Key) {
			continue
		}
		now, err := sample(p, newSide)
		if err != nil {
			return nil, err
		}
		if now.Status != results.OK {
			v.Findings = append(v.Findings, failure(now, ""))
			continue
		}
		switch old, err := sample(p, oldSide); {
		case errors.Is(err, errRefused):
			v.Findings = append(v.Findings, Finding{Key: now.Key, Level: Note, Message: "not compared: the old binary does not have it"})
		case err != nil:
			return nil, err
		case old.Status != results.OK:
			v.Findings = append(v.Findings, Finding{now.Key, Note, "status", string(old.Status), string(now.Status), "not compared"})
		default:
			races = append(races, &race{probe: p, key: now.Key})
		}
	}
	if len(races) == 0 && !v.has(Fail) {
		return nil, errors.New("nothing to compare: the old binary runs none of these strategies")
	}
	return races, nil
}

// round takes samples in pairs, one from each side, going through all the races
// before the next pair. So a slow spell of the machine falls on both sides alike,
// and on only a few samples of any one race.
func (o SpeedOptions) round(name string, races []*race, sample sampler) error {
	order := rand.New(rand.NewPCG(1, 1))
	for pass := range o.Samples {
		for i, r := range races {
			if o.Progress != nil {
				o.Progress(name, int64(pass*len(races)+i), int64(o.Samples*len(races)))
			}
			leader := order.IntN(2)
			for _, side := range []int{leader, 1 - leader} {
				entry, err := sample(r.probe, side)
				if err != nil {
					return err
				}
				if len(entry.Samples) == 0 {
					return fmt.Errorf("%q ran at first, and is now %s", entry.Key, entry.Status)
				}
				r.samples[side] = append(r.samples[side], best(entry.Samples))
			}
		}
	}
	return nil
}

// best returns the least of each figure. Interference only ever adds to them.
func best(samples []results.Sample) results.Sample {
	least := samples[0]
	for _, s := range samples {
		least.Wall, least.Bytes = min(least.Wall, s.Wall), min(least.Bytes, s.Bytes)
	}
	return least
}

// compare returns a finding for each race and figure. The level of significance is
// shared out among them all (Bonferroni's correction).
func (o SpeedOptions) compare(races []*race) []Finding {
	var findings []Finding
	for _, r := range races {
		for _, f := range figures() {
			var sides [2]*benchmath.Sample
			var medians [2]float64
			for side, samples := range r.samples {
				values := make([]float64, len(samples))
				for i, s := range samples {
					values[i] = f.of(s)
				}
				sides[side] = benchmath.NewSample(values, &benchmath.DefaultThresholds)
				medians[side] = benchmath.AssumeNothing.Summary(sides[side], 0.95).Center
			}
			p := benchmath.AssumeNothing.Compare(sides[oldSide], sides[newSide]).P
			growth := medians[newSide] - medians[oldSide]
			percent := 100 * growth / max(medians[oldSide], 1)
			finding := Finding{r.key, Pass, f.name, f.show(medians[oldSide]), f.show(medians[newSide]), fmt.Sprintf("%+.1f%% (p=%.2g)", percent, p)}
			if p*float64(len(races)*len(figures())) < alpha && percent > o.Threshold && growth > f.slack {
				finding.Level = Fail
			}
			findings = append(findings, finding)
		}
	}
	return findings
}
