package gate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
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
	return judge(allProbes(), options, func(p probe, side int) (results.Entry, error) { return p.run(ctx, binaries[side]) })
}

// The sides of a comparison.
const (
	oldSide = iota
	newSide
)

// A sampler runs a probe once on one side.
type sampler func(p probe, side int) (results.Entry, error)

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
	if err := options.round("timing", options.Samples, races, sample); err != nil {
		return nil, err
	}
	// The first round only picks suspects, so it can afford to be quick to suspect.
	var retrials []*race
	for _, r := range races {
		if slices.ContainsFunc(figures(), func(f figure) bool { return r.compare(f).exceeds(options.Threshold, suspicion) }) {
			r.retrial = &race{probe: r.probe, key: r.key}
			retrials = append(retrials, r.retrial)
		}
	}
	if err := options.round("confirming", 3*options.Samples, retrials, sample); err != nil {
		return nil, err
	}
	for _, r := range races {
		for _, f := range figures() {
			v.Findings = append(v.Findings, r.finding(f, options.Threshold, len(races), len(retrials)))
		}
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
func (o SpeedOptions) round(name string, samples int, races []*race, sample sampler) error {
	order := rand.New(rand.NewPCG(1, 1))
	for pass := range samples {
		for i, r := range races {
			if o.Progress != nil {
				o.Progress(name, int64(pass*len(races)+i), int64(samples*len(races)))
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
