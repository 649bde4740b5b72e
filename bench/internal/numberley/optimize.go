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
// every secret through its tree. The document has one entry, timed by the search: "optimal",
// or "fewest-at-worst" for that objective.
func (w Workload) Optimize(ctx context.Context, search *optimal.Search, options harness.Options) (*results.Document, *numberley.Tree, error) {
	found := searched{Workload: w}
	found.clock.Start()
	tree, err := search.Solve(ctx)
	found.clock.Stop()
	if err != nil {
		return nil, nil, err
	}
	s, proved := guessers.Strategy{Name: "optimal", New: func(guessers.Setup) numberley.Guesser { return tree }}, search.Progress()
	if proved.Worst > 0 {
		s.Name, found.atWorst = results.FewestAtWorst, true
	}
	options.Count = 1
	doc, err := harness.Run(ctx, harness.Jobs(found, []harness.Strategy{Wrap(s)}), options)
	if err != nil {
		return nil, nil, err
	}
	entry := doc.Results[0]
	if entry.Status != results.OK {
		return nil, nil, fmt.Errorf("the referee rejects the search's tree: %s", entry.Failure.Message)
	}
	reached := entry.Total.Int64()
	if found.atWorst {
		doc.Results[0].Objective, reached = results.FewestAtWorst, entry.Histogram[len(entry.Histogram)-1].Count
	}
	if reached != int64(proved.Lower) || found.atWorst && entry.Worst.Int64() != int64(proved.Worst) {
		return nil, nil, fmt.Errorf("the search proved %d, but its tree reaches %d", proved.Lower, reached)
	}
	return doc, tree, nil
}

// searched is a workload on which a tree is given the time that it took to find.
type searched struct {
	Workload
	clock   harness.Stopwatch
	atWorst bool // the search did not make the total least
}

// Referee implements harness.Workload.
func (w searched) Referee() harness.Referee {
	referee := w.Workload.Referee()
	referee.Terms = func(harness.Strategy, bool) harness.Terms { return harness.Terms{Proves: !w.atWorst} }
	if w.atWorst {
		referee.Optimum = nil
	}
	referee.Evaluate = func(ctx context.Context, t *harness.Trial) (*results.Score, error) {
		_, score, err := posed{Workload: w.Workload}.evaluate(ctx, t)
		t.Clock = w.clock
		return score, err
	}
	return referee
}
