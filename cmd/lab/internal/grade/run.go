package grade

import (
	"context"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// maxTrees is the number of submissions whose whole trees the results keep. No chart shows more.
const maxTrees = 40

// Run evaluates the built-in strategies, and then one submission after another, so that an interruption leaves
// whole rows. In a large class it notes where the weaker guessers lose, and lets go of their trees.
func (a *Adviser) Run(
	ctx context.Context, jobs []harness.Job, options bench.Options, choices []Choice,
) *results.Document {
	of := func(test func(name string) bool) []harness.Job {
		return lists.Where(jobs, func(j harness.Job) bool { return test(j.Key().Strategy) })
	}
	doc, _ := bench.Run(ctx, of(func(name string) bool { // an interrupted run has results too
		return !slices.ContainsFunc(choices, func(c Choice) bool { return c.Name == name })
	}), options)
	var withTrees []results.Entry
	for i := 0; i < len(choices) && !doc.Incomplete; i++ {
		own, _ := bench.Run(ctx, of(func(name string) bool { return name == choices[i].Name }), options)
		doc.Results = append(doc.Results, own.Results...)
		doc.Incomplete = own.Incomplete
		withTrees = append(withTrees,
			lists.Where(own.Results, func(e results.Entry) bool { return e.Detail != nil && e.Detail.Tree != nil })...)
		if len(withTrees) > maxTrees {
			slices.SortStableFunc(withTrees, func(a, b results.Entry) int { return a.Total.Cmp(b.Total) })
			a.describeLosses(ctx, withTrees[maxTrees])
			withTrees[maxTrees].Detail.Tree, withTrees = nil, withTrees[:maxTrees]
		}
	}
	results.ShareOptima(doc.Results)
	return doc
}
