package buckets

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

//go:embed scene.js
var scene string

func animate(s *view.Section) *view.Card {
	const needs = "a run with --out, a solver that lists its steps, and a case that takes at most 60 of them. " +
		"Of a list it has the first eight"
	return view.Animate(s, scene, needs, func(r *view.Result, detail *results.Detail) []view.Case {
		if detail.Example == nil {
			return nil
		}
		examples := append([]results.Example{*detail.Example}, detail.MoreExamples...)
		examples = lists.Where(examples, func(x results.Example) bool {
			return len(x.Steps) > 0 && x.One > 0 && x.Two > 0
		})
		return lists.Map(examples, func(x results.Example) view.Case { return caseOf(r, x) })
	})
}

func caseOf(r *view.Result, x results.Example) view.Case {
	p := buckets.Problem{One: x.One, Two: x.Two, Goal: x.Goal}
	if x.Steps[0].Two > 0 {
		p.Start = buckets.Two
	}
	name := fmt.Sprintf("%d and %d litres, goal %d", x.One, x.Two, x.Goal)
	mayChooseStart := r.Params.Start != ""
	if mayChooseStart {
		name += ", from either"
	} else if p.Start == buckets.Two {
		name += ", from two"
	}
	run := view.Run{Steps: x.Steps}
	switch trace := traceOf(r); trace {
	case buckets.Searching:
		if levels := searchLevels(p); !mayChooseStart && len(levels) == len(x.Steps)+1 {
			run.Method, run.Working = string(trace), levels
		}
	case buckets.Calculating:
		run.Method, run.Working = string(trace), equation(p)
	}
	return view.Case{Name: name, Sizes: []int64{x.One, x.Two, x.Goal}, Runs: []view.Run{run}}
}

// traceOf returns how the working of a built-in solver is shown, or "".
func traceOf(r *view.Result) buckets.Trace {
	for _, s := range buckets.Strategies() {
		if !r.Own && s.Name == r.Strategy {
			return s.Trace
		}
	}
	return ""
}

// searchLevels returns, for each number of actions, the states that a search first reaches with so many. It returns
// nil for buckets that are too large for that.
func searchLevels(p buckets.Problem) [][]buckets.Levels {
	levels := [][]buckets.Levels{{{}}}
	distance := map[buckets.Levels]int{}
	err := buckets.Spread(context.Background(), p, func(at, from buckets.Levels) {
		distance[at] = distance[from] + 1
		if distance[at] == len(levels) {
			levels = append(levels, nil)
		}
		levels[distance[at]] = append(levels[distance[at]], at)
	})
	if err != nil {
		return nil
	}
	return levels
}

// equation says in a sentence how the answer is known without a search.
func equation(p buckets.Problem) string {
	w := buckets.WorkOut(p)
	if p.Goal == p.One || p.Goal == p.Two || !w.Answer.Possible {
		return "The goal is the size of a bucket, so there is nothing to work out."
	}
	return fmt.Sprintf("It does not search. Euclid's algorithm gives %d × %d − %d × %d = %d, which says how often to "+
		"fill one bucket and to pour the other full. These are the steps behind its answer.",
		w.Fills, p.Size(p.Start), w.Emptyings, p.Size(p.Start.Other()), p.Goal)
}
