package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/paired"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// MinSamples is the fewest samples a side with which a slowdown can be significant.
const MinSamples = 10

// DefaultSamples is a number of samples a side that SpeedOptions may ask for.
const DefaultSamples = MinSamples

// DefaultBudget is the time for a timing check unless SpeedOptions say otherwise.
const DefaultBudget = 90 * time.Second

// SpeedOptions tune [Speed].
type SpeedOptions struct {
	Filter
	Threshold float64       // the percentage by which a figure may grow
	Samples   int           // the fewest a side; 0 means as few as a clear verdict needs
	Budget    time.Duration // after which no more are taken for a verdict that is not clear; 0 means DefaultBudget

	// Progress, if set, is told how much of the budget has been spent.
	Progress func(round string, done, total int64)
}

// Validate returns an error if the options ask for too few samples.
func (o SpeedOptions) Validate() error {
	if o.Samples != 0 && o.Samples < MinSamples {
		return fmt.Errorf("--count %d is too low: at the gate's risk of a false alarm, a slowdown takes at least %d samples a side to show", o.Samples, MinSamples)
	}
	return nil
}

// Speed times each strategy of two puzzlelab binaries, interleaved. It fails only
// for a growth in time or allocation that is significant, and larger than the
// threshold.
func Speed(ctx context.Context, oldBinary, newBinary string, options SpeedOptions) (*Verdict, error) {
	binaries := [2]string{oldBinary, newBinary}
	return compareSpeed(allTimingCases(), options, func(c timingCase, side int) (results.Entry, error) { return c.run(ctx, binaries[side]) })
}

// A sampler runs a case once on one side.
type sampler func(c timingCase, side int) (results.Entry, error)

// allocationSlack is by how much allocation may grow unremarked: the runtime's own varies.
const allocationSlack = 32 << 10

func compareSpeed(cases []timingCase, options SpeedOptions, sample sampler) (*Verdict, error) {
	test := paired.Test{
		Threshold: options.Threshold, LeastPairs: options.Samples, Budget: cmp.Or(options.Budget, DefaultBudget), Progress: options.Progress,
		Figures: []paired.Figure{
			paired.Time("time", func(s results.Sample) time.Duration { return s.Wall }),
			{Name: "bytes", Of: func(s results.Sample) float64 { return float64(s.Bytes) }, Show: words.Bytes, Slack: allocationSlack},
		},
	}
	if err := options.Validate(); err != nil {
		return nil, err
	}
	v := new(Verdict)
	timed, err := v.warmUp(cases, options.Filter, sample)
	if err != nil {
		return nil, err
	}
	pairs := lists.Map(timed, func(c timingCase) *paired.Case {
		return &paired.Case{Take: func(side int) (results.Sample, error) {
			entry, err := sample(c, side)
			if err == nil && len(entry.Samples) == 0 {
				err = fmt.Errorf("%q ran at first, and is now %s", entry.Key, entry.Status)
			}
			return best(entry.Samples), err
		}}
	})
	if err := test.Run(pairs); err != nil {
		return nil, err
	}
	for i, c := range pairs {
		for _, o := range c.Outcomes {
			level := Pass
			if o.Grew {
				level = Fail
			}
			v.Findings = append(v.Findings, Finding{timed[i].Key, level, o.Figure.Name, o.Figure.Show(o.Before), o.Figure.Show(o.After), o.String()})
		}
	}
	v.Compared, v.Passed = len(timed), !v.has(Fail)
	v.Summary = fmt.Sprintf("FAIL: a regression; %s timed, with a threshold of %g%%.", words.Count(v.Compared, "strategy"), options.Threshold)
	if v.Passed {
		v.Summary = fmt.Sprintf("PASS: %s timed; none was found to take over %g%% more time or memory.", words.Count(v.Compared, "strategy"), options.Threshold)
		v.Notes = []string{test.Reach(pairs)}
	}
	return v, nil
}

// warmUp runs each case once on both sides, and returns those that can be compared.
func (v *Verdict) warmUp(cases []timingCase, filter Filter, sample sampler) ([]timingCase, error) {
	listed := lists.Map(cases, func(c timingCase) results.Entry { return results.Entry{Key: c.Key} })
	if _, err := filter.apply(listed); err != nil {
		return nil, err
	}
	var timed []timingCase
	for _, c := range cases {
		if !filter.Admits(c.Key) {
			continue
		}
		now, err := sample(c, paired.New)
		if err != nil {
			return nil, err
		}
		if now.Status != results.OK {
			v.Findings = append(v.Findings, failure(now, ""))
			continue
		}
		switch old, err := sample(c, paired.Old); {
		case errors.Is(err, errRefused):
			v.Findings = append(v.Findings, Finding{Key: now.Key, Level: Note, Message: "not compared: the old binary does not have it"})
		case err != nil:
			return nil, err
		case old.Status != results.OK:
			v.Findings = append(v.Findings, Finding{now.Key, Note, "status", string(old.Status), string(now.Status), "not compared"})
		default:
			timed = append(timed, timingCase{now.Key, c.flags})
		}
	}
	if len(timed) == 0 && !v.has(Fail) {
		return nil, errors.New("nothing to compare: the old binary runs none of these strategies")
	}
	return timed, nil
}

// best returns the least of each figure. Interference only ever adds to them.
func best(samples []results.Sample) (least results.Sample) {
	for i, s := range samples {
		if i == 0 {
			least = s
		}
		least.Wall, least.Bytes = min(least.Wall, s.Wall), min(least.Bytes, s.Bytes)
	}
	return least
}
