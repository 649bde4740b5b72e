package numberley

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/optimal"
)

// Search prepares an exact search of the workload. It sets the opening, the limit
// on guesses and the first bound of the options.
func (w Workload) Search(options optimal.Options) (*optimal.Search, error) {
	if err := w.Validate(); err != nil {
		return nil, err
	}
	options.First, options.MaxGuesses, options.Bound = w.First, w.MaxGuesses, guessers.Entropy(w.Rules)
	return optimal.New(w.Rules, options)
}

// Optimize runs a search that [Workload.Search] prepared, and has the referee play
// every secret through its tree. The document has one entry, "optimal", timed by the search.
func (w Workload) Optimize(ctx context.Context, search *optimal.Search, options harness.Options) (*results.Document, *numberley.Tree, error) {
	found := searched{Workload: w}
	found.clock.Start()
	tree, err := search.Solve(ctx)
	found.clock.Stop()
	if err != nil {
		return nil, nil, err
	}
	s := guessers.Strategy{Name: "optimal", Exhaustive: true, New: func(guessers.Setup) numberley.Guesser { return tree }}
	options.Count = 1
	doc, err := harness.Run(ctx, harness.Jobs(found, []harness.Strategy{Wrap(s)}), options)
	if err != nil {
		return nil, nil, err
	}
	entry := doc.Results[0]
	if entry.Status != results.OK {
		return nil, nil, fmt.Errorf("the referee rejects the search's tree: %s", entry.Failure.Message)
	}
	if proved := search.Progress().Lower; entry.Total.Int64() != int64(proved) {
		return nil, nil, fmt.Errorf("the search proved %d, but its tree takes %v guesses", proved, entry.Total)
	}
	return doc, tree, nil
}

// searched is a workload on which a tree is given the time that it took to find.
type searched struct {
	Workload
	clock harness.Stopwatch
}

// Referee implements harness.Workload.
func (w searched) Referee() harness.Referee {
	referee := w.Workload.Referee()
	referee.Evaluate = func(ctx context.Context, t *harness.Trial) (*results.Score, error) {
		_, score, err := posed{Workload: w.Workload}.evaluate(ctx, t)
		t.Clock = w.clock
		return score, err
	}
	return referee
}
