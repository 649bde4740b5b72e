package revisions

import (
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// runOf returns the entries of workloads that took so many milliseconds, or failed.
func runOf(instances int64, milliseconds ...time.Duration) []results.Entry {
	return lists.Map(milliseconds, func(ms time.Duration) results.Entry {
		took := ms * time.Millisecond
		if ms == 0 {
			return results.Entry{Status: results.Crashed}
		}
		return results.Entry{Status: results.OK, Instances: instances, Samples: []results.Sample{{Wall: took, CPU: took}}}
	})
}

func TestASlowdownCannotKeepItsWorkloadFromBeingTimed(t *testing.T) {
	for _, c := range []struct {
		before, after []results.Entry
		want          part
		isMissed      bool
	}{
		{runOf(1, 10, 20, 40, 80), runOf(1, 10, 20, 2000, 80), part{Workloads: 3}, false},
		{runOf(1, 10, 20, 900, 5000), runOf(1, 10, 20, 1200, 7000), part{Workloads: 2}, false},
		{runOf(1, 10, 20, 40, 80), runOf(1, 300, 600, 1200, 2400), part{Workloads: 2}, false}, // the first two show it
		{runOf(1, 10, 0, 40), runOf(1, 10, 0, 900), part{Workloads: 1}, true},
		{runOf(1000, 2000), runOf(1000, 6000), part{Workloads: 1, Sample: 100}, true},
		{runOf(1000, 2000), runOf(1000, 3000), part{Workloads: 1, Sample: 200}, false},
	} {
		got := choosePart(time.Second, c.before, c.after).withSlowdown(c.before, c.after)
		if missed := got.missedSlowdown(c.before, c.after); got != c.want || (missed != "") != c.isMissed {
			t.Errorf("%+v and %q, want %+v", got, missed, c.want)
		}
	}
}
