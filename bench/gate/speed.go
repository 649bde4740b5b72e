package gate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// MinSamples is the fewest samples a side with which a slowdown can be significant.
const MinSamples = 10

// DefaultSamples is the number of samples a side unless SpeedOptions say otherwise.
const DefaultSamples = MinSamples

// SpeedOptions tune [Speed].
type SpeedOptions struct {
	Filter
	Threshold float64 // the percentage by which a figure may grow
	Samples   int     // a side; the confirming round takes three times as many. 0 means DefaultSamples

	// Progress, if set, is told how many samples of a round have been taken.
	Progress func(round string, done, total int64)
}

// Speed times each strategy of two puzzlelab binaries, interleaved. It fails only
// for a growth in time or allocation that is significant, is larger than the
// threshold, and holds in a second round.
func Speed(ctx context.Context, oldBinary, newBinary string, options SpeedOptions) (*Verdict, error) {
	binaries := [2]string{oldBinary, newBinary}
	return compareSpeed(allTimingCases(), options, func(c timingCase, side int) (results.Entry, error) { return c.run(ctx, binaries[side]) })
}

// The sides of a comparison.
const (
	oldSide = iota
	newSide
)

// A sampler runs a case once on one side.
type sampler func(c timingCase, side int) (results.Entry, error)

func compareSpeed(cases []timingCase, options SpeedOptions, sample sampler) (*Verdict, error) {
	if options.Samples == 0 {
		options.Samples = DefaultSamples
	}
	if options.Samples < MinSamples {
		return nil, fmt.Errorf("%d samples a side cannot show a significant difference: use at least %d", options.Samples, MinSamples)
	}
	v := new(Verdict)
	timed, err := v.warmUp(cases, options.Filter, sample)
	if err != nil {
		return nil, err
	}
	if err := options.round("timing", options.Samples, timed, sample); err != nil {
		return nil, err
	}
	// The first round only picks suspects, so it can afford to be quick to suspect.
	var suspects []*pairedSamples
	for _, r := range timed {
		if slices.ContainsFunc(figures(), func(f figure) bool { return r.compare(f).exceeds(options.Threshold, suspicion) }) {
			r.fresh = &pairedSamples{timingCase: r.timingCase, key: r.key}
			suspects = append(suspects, r.fresh)
		}
	}
	if err := options.round("confirming", 3*options.Samples, suspects, sample); err != nil {
		return nil, err
	}
	for _, r := range timed {
		for _, f := range figures() {
			v.Findings = append(v.Findings, r.finding(f, options.Threshold, len(timed), len(suspects)))
		}
	}

	v.Compared, v.Passed = len(timed), !v.has(Fail)
	v.Summary = fmt.Sprintf("PASS: %s timed; none takes over %g%% more time or memory.", words.Count(v.Compared, "strategy"), options.Threshold)
	if !v.Passed {
		v.Summary = fmt.Sprintf("FAIL: a regression; %s timed, with a threshold of %g%%.", words.Count(v.Compared, "strategy"), options.Threshold)
	}
	return v, nil
}

// warmUp runs each case once on both sides, and returns those that can be compared.
func (v *Verdict) warmUp(cases []timingCase, filter Filter, sample sampler) ([]*pairedSamples, error) {
	listed := lists.Map(cases, func(c timingCase) results.Entry { return results.Entry{Key: c.Key} })
	if _, err := filter.apply(listed); err != nil {
		return nil, err
	}
	var timed []*pairedSamples
	for _, c := range cases {
		if !filter.Admits(c.Key) {
			continue
		}
		now, err := sample(c, newSide)
		if err != nil {
			return nil, err
		}
		if now.Status != results.OK {
			v.Findings = append(v.Findings, failure(now, ""))
			continue
		}
		switch old, err := sample(c, oldSide); {
		case errors.Is(err, errRefused):
			v.Findings = append(v.Findings, Finding{Key: now.Key, Level: Note, Message: "not compared: the old binary does not have it"})
		case err != nil:
			return nil, err
		case old.Status != results.OK:
			v.Findings = append(v.Findings, Finding{now.Key, Note, "status", string(old.Status), string(now.Status), "not compared"})
		default:
			timed = append(timed, &pairedSamples{timingCase: c, key: now.Key})
		}
	}
	if len(timed) == 0 && !v.has(Fail) {
		return nil, errors.New("nothing to compare: the old binary runs none of these strategies")
	}
	return timed, nil
}

// round takes samples in pairs, one from each side, going through all the cases
// before the next pair. So a slow spell of the machine falls on both sides alike,
// and on only a few samples of any one case.
func (o SpeedOptions) round(name string, samples int, timed []*pairedSamples, sample sampler) error {
	order := rand.New(rand.NewPCG(1, 1))
	for pass := range samples {
		for i, r := range timed {
			if o.Progress != nil {
				o.Progress(name, int64(pass*len(timed)+i), int64(samples*len(timed)))
			}
			leader := order.IntN(2)
			for _, side := range []int{leader, 1 - leader} {
				entry, err := sample(r.timingCase, side)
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
