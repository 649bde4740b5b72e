package revisions

import (
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/paired"
)

// runOf returns the entries of ever larger workloads that took so many milliseconds, or failed.
func runOf(instances int64, milliseconds ...time.Duration) (entries []results.Entry) {
	for i, ms := range milliseconds {
		e := results.Entry{Status: results.OK, Instances: instances, Score: &results.Score{Total: big.NewInt(int64(i))}}
		if e.Samples = []results.Sample{{Wall: ms * time.Millisecond, CPU: ms * time.Millisecond, Peak: 10 << 20}}; ms == 0 {
			e = results.Entry{Status: results.Crashed}
		}
		entries = append(entries, e)
	}
	return entries
}

func TestAGrowthCannotKeepItsWorkloadFromBeingTimed(t *testing.T) {
	p := &Project{Thresholds: paired.Thresholds{Time: 10, Memory: 10}}
	larger := runOf(1, 10, 5000)
	larger[1].Samples[0].Peak = 14 << 20
	for _, c := range []struct {
		before, after []results.Entry
		parts         []timedPart
		suspects      []int
	}{
		{runOf(1, 10, 20, 40, 80), runOf(1, 10, 20, 2000, 80), []timedPart{{Workloads: 2}, {First: 3, Workloads: 1}}, []int{2}},
		{runOf(1, 10, 20, 900, 5000), runOf(1, 10, 20, 1200, 7000), []timedPart{{Workloads: 2}, {First: 1, Workloads: 1}}, nil},
		{runOf(1, 10, 20, 40, 80), runOf(1, 300, 600, 1200, 2400), []timedPart{{Workloads: 2}, {First: 1, Workloads: 1}}, []int{0, 1, 2, 3}},
		{runOf(1, 10, 0, 40), runOf(1, 10, 0, 1900), []timedPart{{Workloads: 1}}, []int{2}},
		{runOf(1, 0, 40), runOf(1, 0, 40), []timedPart{{First: 1, Workloads: 1}}, nil},
		{runOf(1, 10, 5000), larger, []timedPart{{Workloads: 1}}, []int{1}},
		{runOf(1000, 2000), runOf(1000, 6000), []timedPart{{Workloads: 1, Sample: 100}}, []int{0}},
		{runOf(1000, 2000), runOf(1000, 3000), []timedPart{{Workloads: 1, Sample: 200}}, nil},
	} {
		parts, suspects := chooseParts(time.Second, c.before, c.after), p.suspects(c.before, c.after)
		if !slices.Equal(parts, c.parts) || !slices.Equal(suspects, c.suspects) {
			t.Errorf("%+v and %v, want %+v and %v", parts, suspects, c.parts, c.suspects)
		}
	}
	p.Thresholds = paired.Thresholds{Time: paired.Off(), Memory: 50}
	if suspects := p.suspects(runOf(1, 10, 10), larger); suspects != nil {
		t.Errorf("%v are suspected of what the thresholds allow", suspects)
	}
}
