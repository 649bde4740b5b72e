package bench

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/optimal"
)

// Search prepares an exact search of the workload. It sets the opening, the limit
// on guesses and the first bound of the options.
func (w Numberley) Search(options optimal.Options) (*optimal.Search, error) {
	if err := w.Validate(); err != nil {
		return nil, err
	}
	options.First, options.MaxGuesses, options.Bound = w.First, w.MaxGuesses, guessers.Entropy(w.Rules)
	return optimal.New(w.Rules, options)
}

// Optimize runs a search that [Numberley.Search] prepared, and has the referee
// replay its tree. The document has one entry, "optimal", timed by the search.
func (w Numberley) Optimize(ctx context.Context, search *optimal.Search, options Options) (*results.Document, *numberley.Tree, error) {
	var watch stopwatch
	watch.start()
	tree, err := search.Solve(ctx)
	watch.stop()
	if err != nil {
		return nil, nil, err
	}
	found := guessers.Strategy{Name: "optimal", Exhaustive: true, New: func(guessers.Setup) numberley.Guesser { return tree }}
	options.Count = 1
	doc, err := Run(ctx, []Job{w.job(found, true)}, options)
	if err != nil {
		return nil, nil, err
	}
	entry := &doc.Results[0]
	if entry.Status != results.OK {
		return nil, nil, fmt.Errorf("the referee rejects the search's tree: %s", entry.Failure.Message)
	}
	if proved := search.Progress().Lower; entry.Total.Int64() != int64(proved) {
		return nil, nil, fmt.Errorf("the search proved %d, but its tree takes %v guesses", proved, entry.Total)
	}
	watch.sample.Threads = options.threads()
	entry.Samples = []results.Sample{watch.sample}
	return doc, tree, nil
}
