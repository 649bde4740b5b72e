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
	// Job is one strategy on one workload.
	Job = harness.Job
	// Options control a run.
	Options = harness.Options
	// Fault says how a strategy failed.
	Fault = harness.Fault
	// Worker is a strategy that counts its work.
	Worker = harness.Worker
	// Program is a strategy that runs in another process.
	Program = harness.Program
	// Usage is what a Program reports when it stops.
	Usage = harness.Usage
)

// DefaultWorkloads returns what a puzzle is run on when no size is given.
func DefaultWorkloads(puzzle string) []Workload {
	for _, p := range Puzzles() {
		if p.Name() == puzzle {
			return p.Defaults(harness.ForGo)
		}
	}
	return nil
}

// WorkloadOf returns the workload that an entry was run on. Cases files are found
// among those given.
func WorkloadOf(e results.Entry, cases ...BucketCases) (Workload, error) {
	return harness.WorkloadOf(e, Puzzles(), lists.Map(cases, func(c BucketCases) Workload { return c })...)
}

// Plan is [harness.Plan] for a lineup.
func Plan(workloads []Workload, lineup Lineup, names ...string) ([]Job, error) {
	return harness.Plan(workloads, lineup.Strategies(), names...)
}

// Jobs is [harness.Jobs] for a lineup.
func Jobs(w Workload, lineup Lineup, names ...string) []Job {
	return harness.Jobs(w, lineup.Strategies(), names...)
}

// Run is [harness.Run].
func Run(ctx context.Context, jobs []Job, options Options) (*results.Document, error) {
	return harness.Run(ctx, jobs, options)
}

// Version is [harness.Version].
func Version() string { return harness.Version() }

// ThisMachine is [harness.ThisMachine].
func ThisMachine() *results.Machine { return harness.ThisMachine() }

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
	return slices.Concat(lists.Map(l.Numberley, numberleybench.Wrap), lists.Map(l.Hanoi, hanoibench.Wrap), lists.Map(l.Buckets, bucketsbench.Wrap))
}

// A Listing names and describes a strategy.
type Listing struct {
	Puzzle      string `json:"puzzle"`
	Name        string `json:"name"`
	Description string `json:"description"`
}

// List returns every strategy of the lineup.
func (l Lineup) List() []Listing {
	return lists.Map(l.Strategies(), func(s harness.Strategy) Listing { return Listing{s.Puzzle, s.Name, s.Description} })
}

// Names returns the distinct names of the strategies for some puzzles.
func (l Lineup) Names(puzzles ...string) []string { return harness.Names(l.Strategies(), puzzles...) }
