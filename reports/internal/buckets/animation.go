package buckets

import (
	_ "embed"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/steps"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

//go:embed scene.js
var scene string

func animate(s *view.Section) *view.Card {
	const needs = "a run with --out, a solver that lists its steps, and a case that takes at most 60 of them. Of a list it has the first eight"
	return view.Animate(s, scene, needs, func(r *view.Result, detail *results.Detail) []view.Case {
		if detail.Example == nil {
			return nil
		}
		examples := append([]results.Example{*detail.Example}, detail.MoreExamples...)
		examples = lists.Where(examples, func(x results.Example) bool { return len(x.Steps) > 0 && x.One > 0 && x.Two > 0 })
		return lists.Map(examples, func(x results.Example) view.Case { return caseOf(r, x) })
	})
}

func caseOf(r *view.Result, x results.Example) view.Case {
	run, withTwo := view.Run{Steps: x.Steps}, x.Steps[0].Two > 0
	name := fmt.Sprintf("%d and %d litres, goal %d", x.One, x.Two, x.Goal)
	switch either := r.Params.Start != ""; {
	case either:
		name += ", from either"
	case withTwo:
		name += ", from two"
		fallthrough
	default:
		if !r.Own && r.Strategy == "bfs" {
			if levels := steps.Levels(x.One, x.Two, x.Goal, withTwo); len(levels) == len(x.Steps)+1 {
				run.Method, run.Working = r.Strategy, levels
			}
		}
	}
	if !r.Own && r.Strategy == "number-theory" {
		run.Method, run.Working = r.Strategy, steps.Equation(x.One, x.Two, x.Goal, withTwo)
	}
	return view.Case{Name: name, Sizes: []int64{x.One, x.Two, x.Goal}, Runs: []view.Run{run}}
}
