package harness

import (
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

func TestWhatCannotBePlanned(t *testing.T) {
	one, other := strategy("one", right), Strategy{Puzzle: "another", Name: "other"}
	for want, c := range map[string]struct {
		workload   doubles
		strategies []Strategy
		names      []string
	}{
		"no instances":      {0, []Strategy{one}, nil},
		"empty or taken":    {1, []Strategy{one, one}, nil},
		"solves none of":    {1, []Strategy{one, other}, []string{"other"}},
		`"uno"`:             {1, []Strategy{one}, []string{"uno"}},
		"no strategy suits": {1, []Strategy{other}, nil},
	} {
		if _, err := Plan([]Workload{c.workload}, c.strategies, c.names...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAStrategyIsSkippedPastItsInstances(t *testing.T) {
	s := strategy("s", right)
	s.Kind, s.MaxInstances = results.Player, 3
	entries := runAll(t, []Workload{doubles(3), doubles(4)}, Options{}, s)
	if entries[0].Status != results.OK || entries[1].Status != results.Skipped || !strings.Contains(entries[1].Reason, "--sample") {
		t.Errorf("%+v", entries)
	}
}
