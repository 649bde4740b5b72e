package bench

import (
	"context"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	bucketsbench "github.com/puzzlelab/puzzlelab/bench/internal/buckets"
	hanoibench "github.com/puzzlelab/puzzlelab/bench/internal/hanoi"
	numberleybench "github.com/puzzlelab/puzzlelab/bench/internal/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// Puzzles returns the built-in puzzles. To add one, write its folder and a row here.
func Puzzles() []harness.Puzzle {
	return []harness.Puzzle{numberleybench.Puzzle{}, hanoibench.Puzzle{}, bucketsbench.Puzzle{}}
}

// Numberley is the workload of every secret under some rules.
//
// Its fields are Rules; First, an opening that the referee plays for every guesser;
// MaxGuesses, the worst case within which the optimum is meant; MaxTurns, past which a
// game is endless; and Notation, in which reports show replies. Its methods Tree and
// Play referee one guesser, and Search and Optimize run the exact search.
type Numberley = numberleybench.Workload

// The usual and the greatest limit on the turns of a game.
const (
	DefaultMaxTurns = numberleybench.DefaultMaxTurns
	MostTurns       = numberleybench.MostTurns
)

// Hanoi is the workload of one tower of Disks on Pegs or, with Pairs, of every position
// to every position on three pegs.
type Hanoi = hanoibench.Workload

// CheckHanoi returns an error if a solver is not for a problem, or would take too long.
func CheckHanoi(s hanoi.Strategy, p hanoi.Problem) error { return hanoibench.CheckSolver(s, p) }

// PlayHanoi has a solver solve one problem, and calls each with every move, the disk
// that moved and the board after it. The solver's failure is a *Fault; an error from
// each ends the game and is returned as it is.
func PlayHanoi(
	ctx context.Context,
	s hanoi.Strategy,
	p hanoi.Problem,
	options Options,
	each func(m hanoi.Move, disk int, board hanoi.Board) error,
) error {
	return hanoibench.Play(ctx, s, p, options, each)
}

// The workloads of the two buckets.
type (
	// BucketSweep is every pair of sizes and every goal up to MaxSize, with both starts.
	BucketSweep = bucketsbench.Sweep
	// BucketCases is a list of buckets.Problem. See [ReadCases].
	BucketCases = bucketsbench.Cases
)

// GrowthSeries returns every step of the buckets' growth series.
func GrowthSeries() []Workload { return bucketsbench.GrowthSeries() }

// EitherStart returns a workload of the buckets in which the solver may fill either bucket first.
func EitherStart(w Workload) Workload { return bucketsbench.EitherStart(w) }

// ReadCases reads a CSV file with the columns one, two, goal and start, in any
// order, or without a header in that order. It takes files as people save them,
// and tells note of every line that it passes over.
func ReadCases(path string, note func(string)) (BucketCases, error) {
	return bucketsbench.ReadCases(path, note)
}

// SolveBuckets has a solver answer one problem, and checks the answer. The solver's
// failure is a *Fault.
func SolveBuckets(ctx context.Context, s buckets.Strategy, p buckets.Problem, options Options) (buckets.Answer, error) {
	return bucketsbench.Solve(ctx, s, p, options)
}

// ListBucketSteps plays the steps behind a solver's answer by the rules, and calls each
// after every one. For a solver that only counts its steps, it plays those of "simulation".
func ListBucketSteps(
	ctx context.Context,
	s buckets.Strategy,
	p buckets.Problem,
	a buckets.Answer,
	options Options,
	each func(buckets.Action, buckets.Levels) error,
) error {
	return bucketsbench.ListSteps(ctx, s, p, a, options, each)
}
