// Package bench is the front door to the lab: its puzzles, and the harness that runs
// strategies on every instance of them.
//
// Choose workloads and a [Lineup] of strategies, [Plan] the jobs, and [Run] them. To
// bring a puzzle of your own, use package harness, whose types these are.
package bench

import (
	"context"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	bucketsbench "github.com/puzzlelab/puzzlelab/bench/internal/buckets"
	hanoibench "github.com/puzzlelab/puzzlelab/bench/internal/hanoi"
	numberleybench "github.com/puzzlelab/puzzlelab/bench/internal/numberley"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

type (
	// Workload is a set of instances of one puzzle, such as a [Numberley] or a [Hanoi].
	Workload = harness.Workload
	// Options control a run.
	Options = harness.Options
)

// Plan is [harness.Plan] for a lineup.
func Plan(workloads []Workload, lineup Lineup, names ...string) ([]harness.Job, error) {
	return harness.Plan(workloads, lineup.Strategies(), names...)
}

// Run is [harness.Run].
func Run(ctx context.Context, jobs []harness.Job, options Options) (*results.Document, error) {
	return harness.Run(ctx, jobs, options)
}

// A Lineup is the strategies to choose from, for each puzzle.
type Lineup struct {
	Numberley []guessers.Strategy
	Hanoi     []hanoi.Strategy
	Buckets   []buckets.Strategy
}

// BuiltIn returns the lab's own strategies. Append yours to run them side by side.
func BuiltIn() Lineup { return Lineup{guessers.Strategies(), hanoi.Strategies(), buckets.Strategies()} }

// Strategies returns the lineup as the harness takes it.
func (l Lineup) Strategies() []harness.Strategy {
	return slices.Concat(lists.Map(l.Numberley, numberleybench.Wrap), lists.Map(l.Hanoi, hanoibench.Wrap),
		lists.Map(l.Buckets, bucketsbench.Wrap))
}

// A Listing names and describes a strategy.
type Listing struct {
	Puzzle      string `json:"puzzle"`
	Name        string `json:"name"`
	Description string `json:"description"`
}

// List returns every strategy of the lineup.
func (l Lineup) List() []Listing {
	return lists.Map(l.Strategies(), func(s harness.Strategy) Listing {
		return Listing{s.Puzzle, s.Name, s.Description}
	})
}

// Names returns the distinct names of the strategies for some puzzles.
func (l Lineup) Names(puzzles ...string) []string { return harness.Names(l.Strategies(), puzzles...) }
