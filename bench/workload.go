package bench

import (
	"errors"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A Workload is a set of instances of one puzzle: a [Numberley], a [Hanoi], a
// [BucketSweep], a [BucketGrowth] or [BucketCases].
type Workload interface {
	Puzzle() string
	Label() string // differs whenever Params do
	Params() results.Params
	Validate() error

	jobs(Lineup, selection) []Job
}

// DefaultWorkloads returns what a puzzle is run on when no size is given.
func DefaultWorkloads(puzzle string) []Workload {
	switch puzzle {
	case results.Numberley:
		return []Workload{Numberley{Rules: numberley.Numberley()}}
	case results.Hanoi:
		workloads := append(Towers(1, 22, 3), Towers(1, 10, 4)...)
		return append(append(workloads, Towers(1, 10, 5)...), Hanoi{Disks: 5, Pegs: 3, Pairs: true})
	case results.Buckets:
		return append([]Workload{BucketSweep{MaxSize: 60}}, GrowthSeries()...)
	}
	return nil
}

// Towers returns a workload for each height of tower in a range.
func Towers(least, most, pegs int) []Workload {
	var workloads []Workload
	for disks := least; disks <= most; disks++ {
		workloads = append(workloads, Hanoi{Disks: disks, Pegs: pegs})
	}
	return workloads
}

// GrowthSeries returns every step of the buckets' growth series.
func GrowthSeries() []Workload {
	var workloads []Workload
	for power := 1; power <= maxGrowth; power++ {
		workloads = append(workloads, BucketGrowth{Power: power})
	}
	return workloads
}

// ErrNeedsCases says that an entry was made from a cases file, which its params
// identify but do not hold.
var ErrNeedsCases = errors.New("it was made from a cases file: give the same cases with --cases")

// WorkloadOf returns the workload that an entry was run on. Cases files are found
// among those given.
func WorkloadOf(e results.Entry, cases ...BucketCases) (Workload, error) {
	var w Workload
	var err error
	switch p := e.Params; {
	case e.Puzzle == results.Numberley:
		w, err = numberleyOf(p)
	case e.Puzzle == results.Hanoi:
		w = Hanoi{Disks: p.Disks, Pegs: p.Pegs, Pairs: p.Pairs}
	case p.MaxSize > 0:
		w = BucketSweep{MaxSize: p.MaxSize}
	case p.Growth > 0:
		w = BucketGrowth{Power: p.Growth}
	default:
		err = ErrNeedsCases
		for _, c := range cases {
			if c.Params() == p {
				w, err = c, nil
			}
		}
	}
	if err == nil {
		err = w.Validate()
	}
	if err == nil && (w.Params() != e.Params || w.Label() != e.Workload) {
		err = fmt.Errorf("its params describe the workload %q", w.Label())
	}
	if err != nil {
		return nil, fmt.Errorf("%q: %w", e.Key, err)
	}
	return w, nil
}
