package revisions

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/paired"
	"github.com/puzzlelab/puzzlelab/internal/program"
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
func (p *Project) describe(name string, timed part) []string {
	switch {
	case timed.Sample > 0:
		return []string{fmt.Sprintf("%s is slow, so it was timed on a seeded sample of %s.", name, words.Count(timed.Sample, "instance"))}
	case timed.Workloads < len(p.Workloads):
		return []string{fmt.Sprintf("%s was timed on the first %d of the %d workloads, as it is slow or fails on the next.", name, timed.Workloads, len(p.Workloads))}
	}
	return nil
}

// memorySlack is by how much a peak may grow unremarked: what the system maps in varies.
const memorySlack = 2 << 20

// wallSlack is the same for the time by the clock, which varies with the turns that a process is given.
const wallSlack = 10 * time.Millisecond

const hasPeaks = runtime.GOOS == "linux"

// test returns the paired test of CPU time, of peak memory where the system tells it, and last of wall time.
func (p *Project) test() paired.Test {
	t := paired.Test{Threshold: p.Threshold, LeastPairs: p.LeastPairs, Budget: p.Budget, Progress: p.Progress}
	t.Figures = []paired.Figure{paired.Time("CPU time")}
	if hasPeaks {
		t.Figures = append(t.Figures, paired.Figure{Name: "peak memory", Show: words.Bytes, Slack: memorySlack})
	}
	wall := paired.Time("wall time")
	wall.Slack, wall.Advisory = float64(wallSlack), true
	t.Figures = append(t.Figures, wall)
	return t
}

// timing returns the function that takes the test's figures, for a solver of two versions.
func (p *Project) timing(ctx context.Context, old, now *builtSolver, timed part) func(side int) ([]float64, error) {
	sides := [2]*builtSolver{paired.Old: old, paired.New: now}
	return func(side int) ([]float64, error) {
		sum, err := p.sample(ctx, sides[side], timed)
		if !hasPeaks {
			return []float64{float64(sum.CPU), float64(sum.Wall)}, err
		}
		return []float64{float64(sum.CPU), float64(sum.Peak), float64(sum.Wall)}, err
	}
}

// sample runs a solver on a part. Its CPU time is that of the whole process, so start-up counts.
// A player starts afresh for each game.
func (p *Project) sample(ctx context.Context, s *builtSolver, timed part) (sum results.Sample, err error) {
	source, options := s.Source, p.Run
	source.Measured, source.Fresh, options.Progress = true, true, nil
	source.Monitor, _ = program.MonitorUsage() // without one, less is seen
	entries, err := p.run(ctx, s, source, p.workloadsOf(timed), options)
	seen, _ := source.Monitor.Close()
	for _, e := range entries {
		if e.Failure != nil {
			return sum, harness.Faultf(e.Status, "in %s, %s ran at first, but while it was timed it was %s%s: %s",
				s.version.name, e.Strategy, e.Status, e.Failure.On(), e.Failure.Details())
		}
		sum.CPU, sum.Peak = sum.CPU+e.Samples[0].CPU, max(sum.Peak, e.Samples[0].Peak)
		sum.Wall += e.Samples[0].Wall + e.Samples[0].Startup
	}
	sum.CPU, sum.Peak = max(sum.CPU, seen.CPU), max(sum.Peak, seen.Peak)
	if hasPeaks && source.Monitor == nil {
		sum.Peak = max(sum.Peak, 1<<20) // one that ended before it could be looked at is taken to be as small as any
	}
	return sum, err
}
