package revisions

import (
	"fmt"
	"math"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// This file looks at the one full run of each side, for a slowdown that lies outside the part that is timed.

func cpuTime(s results.Sample) time.Duration { return s.CPU }

// withSlowdown extends a part up to a workload on which the new side was far slower. Otherwise a slowdown would
// keep its own workload from being timed.
func (p part) withSlowdown(before, after []results.Entry) part {
	i := p.firstSlowdown(before, after, func(s results.Sample) time.Duration { return max(s.CPU, s.Wall) })
	if p.Sample == 0 && 0 <= i && i < choosePart(math.MaxInt64, before, after).Workloads {
		p.Workloads = i + 1
	}
	return p
}

// missedSlowdown describes a slowdown that the timing of a part can miss, or returns "". It does not go by the
// clock, which other work can double.
func (p part) missedSlowdown(before, after []results.Entry) string {
	i := p.firstSlowdown(before, after, cpuTime)
	if i < 0 {
		return ""
	}
	return fmt.Sprintf("one run on %s took %s against %s, and that is not timed in full",
		after[i].Workload, words.Duration(after[i].Samples[0].CPU), words.Duration(before[i].Samples[0].CPU))
}

// firstSlowdown returns the first workload that is not timed in full, and took longer than noise could explain. It
// returns -1 if there is none, or if those that are timed in full show it too.
func (p part) firstSlowdown(before, after []results.Entry, took func(results.Sample) time.Duration) int {
	isFarSlower := func(from, to int) bool {
		var old, now time.Duration
		for i := from; i < to; i++ {
			if before[i].Status == results.OK && after[i].Status == results.OK {
				old, now = old+took(before[i].Samples[0]), now+took(after[i].Samples[0])
			}
		}
		return now > 2*old+200*time.Millisecond
	}
	whole := p.Workloads
	if p.Sample > 0 {
		whole = 0
	}
	if whole >= len(after) || isFarSlower(0, whole) {
		return -1
	}
	for i := whole; i < len(after); i++ {
		if isFarSlower(i, i+1) {
			return i
		}
	}
	return -1
}
