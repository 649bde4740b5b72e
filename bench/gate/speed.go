package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/paired"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// MinSamples is the fewest samples a side with which a slowdown can be significant.
const MinSamples = 10

// DefaultBudget is the time for a timing check unless SpeedOptions say otherwise.
const DefaultBudget = 90 * time.Second

// SpeedOptions tune [Speed].
type SpeedOptions struct {
	Filter
	Threshold       float64  // the percentage by which a figure may grow; +Inf allows any growth
	MemoryThreshold *float64 // if set, it takes the place of Threshold for allocation
	Samples         int      // the fewest a side; 0 means as few as a clear verdict needs
	// Budget is the time after which no more are taken for a verdict that is not clear; 0 means DefaultBudget.
	Budget time.Duration

	// Progress, if set, is told how much of the budget has been spent.
	Progress func(round string, done, total int64)
}

// Validate returns an error if the options ask for too few samples.
func (o SpeedOptions) Validate() error {
	if o.Samples != 0 && o.Samples < MinSamples {
		return fmt.Errorf("--count %d is too low: at the gate's risk of a false alarm, "+
			"a slowdown takes at least %d samples a side to show", o.Samples, MinSamples)
	}
	return nil
}

// Speed times each strategy of two puzzlelab binaries, interleaved. It fails only
// for a growth in time or allocation that is significant, and larger than the
// threshold.
func Speed(ctx context.Context, oldBinary, newBinary string, options SpeedOptions) (*Verdict, error) {
	binaries := [2]string{oldBinary, newBinary}
	return compareSpeed(allTimingCases(), options, func(c timingCase, side int) (results.Entry, error) {
		return c.run(ctx, binaries[side])
	})
}

// A sampler runs a case once on one side.
type sampler func(c timingCase, side int) (results.Entry, error)

// allocationSlack is by how much allocation may grow unremarked: the runtime's own varies.
const allocationSlack = 32 << 10

func compareSpeed(cases []timingCase, options SpeedOptions, sample sampler) (*Verdict, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	thresholds := paired.Thresholds{
		Time:   options.Threshold,
		Memory: *cmp.Or(options.MemoryThreshold, &options.Threshold),
	}
	if thresholds.AreOff() {
		return nil, errors.New(
			"two binaries are compared only by time and memory, so with both thresholds off the check could not fail")
	}
	listed := lists.Map(cases, func(c timingCase) results.Entry { return results.Entry{Key: c.Key} })
	if err := options.checkMatches(listed); err != nil {
		return nil, err
	}
	c := new(Comparison)
	for _, timed := range lists.Where(cases, func(c timingCase) bool { return options.Admits(c.Key) }) {
		if err := c.addCase(timed, sample); err != nil {
			return nil, err
		}
	}
	test := paired.Test{
		Figures: []paired.Figure{
			paired.Time("time", thresholds.Time),
			{Name: "bytes", Show: words.Bytes, Threshold: thresholds.Memory, Slack: allocationSlack},
		},
		LeastPairs: options.Samples,
		Confirm:    true,
		Budget:     cmp.Or(options.Budget, DefaultBudget), Progress: options.Progress,
	}
	timed := words.Count(c.Compared, "strategy") + " timed"
	return c.Judge(test, Summaries{
		Pass:    fmt.Sprintf("%s; none was found to take %s", timed, thresholds.Excess()),
		Fail:    fmt.Sprintf("a regression; %s, and none may take %s", timed, thresholds.Excess()),
		Nothing: "the old binary runs none of these strategies",
	})
}

// addCase runs a case once on both sides, and has it timed if it can be compared.
func (c *Comparison) addCase(timed timingCase, sample sampler) error {
	now, err := sample(timed, paired.New)
	if err != nil {
		return err
	}
	if now.Status != results.OK {
		c.Findings = append(c.Findings, failure(now, ""))
		return nil
	}
	switch old, err := sample(timed, paired.Old); {
	case errors.Is(err, errRefused):
		c.Findings = append(c.Findings,
			Finding{Key: now.Key, Level: Note, Message: "not compared: the old binary does not have it"})
	case err != nil:
		return err
	case old.Status != results.OK:
		c.Findings = append(c.Findings,
			Finding{now.Key, Note, "status", string(old.Status), string(now.Status), "not compared"})
	default:
		c.Compared++
		c.Time(now.Key, func(side int) ([]float64, error) { return leastFigures(sample(timed, side)) })
	}
	return nil
}

// leastFigures returns the least time and allocation of an entry's samples. Interference only ever adds to them.
func leastFigures(e results.Entry, err error) ([]float64, error) {
	if err == nil && len(e.Samples) == 0 {
		err = fmt.Errorf("%q ran at first, and is now %s", e.Key, e.Status)
	}
	wall, bytes := math.Inf(1), math.Inf(1)
	for _, s := range e.Samples {
		wall = min(wall, float64(s.Wall))
		bytes = min(bytes, float64(s.Bytes))
	}
	return []float64{wall, bytes}, err
}
