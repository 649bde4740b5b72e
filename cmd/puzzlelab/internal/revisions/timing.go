package revisions

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/paired"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A part is what is timed: the first of the workloads, or a sample of the very first.
type part struct {
	Workloads int   `json:"workloads"`
	Sample    int64 `json:"sample,omitempty"`
}

// choosePart returns the most that the slower of some runs would get through in a given time.
func choosePart(within time.Duration, runs ...[]results.Entry) (p part) {
	var spent time.Duration
	for i, e := range runs[0] {
		var took time.Duration
		for _, entries := range runs {
			if entries[i].Status != results.OK {
				return p
			}
			took = max(took, entries[i].Samples[0].Wall+entries[i].Samples[0].Startup)
		}
		spent += took
		if spent > within && i > 0 {
			break
		}
		p.Workloads++
		if spent > within && e.Instances > leastSample {
			p.Sample = max(int64(float64(e.Instances)*0.6*float64(within)/float64(spent)), leastSample)
		}
	}
	return p
}

const leastSample = 4

func (p *Project) workloadsOf(timed part) []harness.Workload {
	if timed.Sample == 0 {
		return p.Workloads[:timed.Workloads]
	}
	w, _ := harness.Sample(harness.Unsampled(p.Workloads[0]), timed.Sample, p.Run.Seed)
	return []harness.Workload{w}
}

// describe says what was timed, if that is not the whole.
func (p *Project) describe(solver int, timed part) []string {
	name := p.Solvers[solver].Name
	switch {
	case timed.Sample > 0:
		return []string{fmt.Sprintf("%s is slow, so it was timed on a seeded sample of %s.", name, words.Count(timed.Sample, "instance"))}
	case timed.Workloads < len(p.Workloads):
		return []string{fmt.Sprintf("%s is slow, so it was timed on the first %d of the %d workloads.", name, timed.Workloads, len(p.Workloads))}
	}
	return nil
}

// memorySlack is by how much a peak may grow unremarked: what the system maps in varies.
const memorySlack = 2 << 20

// test returns the paired test of CPU time and, where the system tells it, peak memory.
func (p *Project) test() paired.Test {
	t := paired.Test{Threshold: p.Threshold, LeastPairs: p.LeastPairs, Budget: p.Budget, Progress: p.Progress}
	t.Figures = []paired.Figure{paired.Time("CPU time")}
	if runtime.GOOS == "linux" {
		t.Figures = append(t.Figures, paired.Figure{Name: "peak memory", Show: words.Bytes, Slack: memorySlack})
	}
	return t
}

// timing returns the function that takes the test's figures, for a solver of two versions.
func (p *Project) timing(ctx context.Context, versions [2]*version, solver int,
	timed part) func(side int) ([]float64, error) {
	return func(side int) ([]float64, error) {
		sum, err := p.sample(ctx, versions[side], solver, timed)
		// A process that ended before it could be looked at is taken to be as small as any.
		return []float64{float64(sum.CPU), float64(max(sum.Peak, 1<<20))}, err
	}
}

// sample runs a solver on a part. Its CPU time is that of the whole process, so start-up counts.
func (p *Project) sample(ctx context.Context, v *version, solver int, timed part) (sum results.Sample, err error) {
	entries, err := p.run(ctx, v, solver, p.workloadsOf(timed), true)
	for _, e := range entries {
		if e.Failure != nil {
			return sum, harness.Faultf(e.Status, "in %s, %s ran at first, but while it was timed it was %s%s: %s",
				v.name, e.Strategy, e.Status, e.Failure.On(), e.Failure.Details())
		}
		sum.CPU, sum.Peak = sum.CPU+e.Samples[0].CPU, max(sum.Peak, e.Samples[0].Peak)
	}
	return sum, err
}
