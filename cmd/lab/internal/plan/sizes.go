package plan

import (
	"cmp"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// Sizes say which workloads are wanted. Where they are silent on Hanoi or the buckets, that puzzle's defaults are used.
type Sizes struct {
	Game bench.Numberley

	FewestDisks, MostDisks int
	Pegs                   int // 0 if it is not given
	Pairs                  bool

	MaxSize     int
	Growth      bool
	Cases       []bench.BucketCases
	EitherStart bool

	Sample int64 // if not 0, the most instances of each workload
}

func (s Sizes) workloadsOf(p harness.Puzzle, purpose harness.Purpose) []harness.Workload {
	defaults := p.Defaults(purpose)
	switch p.Name() {
	case results.Numberley:
		return []harness.Workload{s.Game}
	case results.Hanoi:
		return s.towers(defaults, purpose)
	case results.Buckets:
		return s.problems(defaults)
	}
	return defaults
}

func (s Sizes) towers(defaults []harness.Workload, purpose harness.Purpose) []harness.Workload {
	w := bench.Hanoi{Pegs: cmp.Or(s.Pegs, 3), Pairs: s.Pairs}
	switch {
	case s.MostDisks > 0:
		return w.Sizes(s.FewestDisks, s.MostDisks)
	case s.Pairs || s.Pegs > 0:
		return w.UsualSizes(purpose)
	}
	return defaults
}

func (s Sizes) problems(defaults []harness.Workload) (workloads []harness.Workload) {
	if s.MaxSize > 0 {
		workloads = append(workloads, bench.BucketSweep{MaxSize: s.MaxSize})
	}
	if s.Growth {
		workloads = append(workloads, bench.GrowthSeries()...)
	}
	for _, cases := range s.Cases {
		workloads = append(workloads, cases)
	}
	if workloads == nil {
		workloads = defaults
	}
	if s.EitherStart {
		return lists.Map(workloads, bench.EitherStart)
	}
	return workloads
}
