package buckets

import (
	_ "embed"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/steps"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

//go:embed scene.js
var scene string

func animate(s *view.Section) *view.Card {
	shown := lists.Where(s.All(), func(r *view.Result) bool { return r.OK() && r.Detail != nil && r.Detail.Example != nil })
	if len(shown) == 0 {
		return nil
	}
	r, x := shown[0], shown[0].Detail.Example
	a := view.Animation{
		Puzzle: results.Buckets, Title: fmt.Sprintf("Watch %s measure %d with buckets of %d and %d litres", r.Name, x.Goal, x.One, x.Two),
		Sizes: []int64{x.One, x.Two}, Goal: x.Goal, States: [][]int64{{0, 0}}, Captions: []string{"both empty"},
	}
	for _, step := range x.Steps {
		a.States = append(a.States, []int64{step.One, step.Two})
		a.Captions = append(a.Captions, fmt.Sprintf("%s, leaving %d and %d", words.Visible(step.Action), step.One, step.Two))
	}
	if len(x.Steps) > 0 && x.One > 0 && x.Two > 0 {
		if levels := steps.Levels(x.One, x.Two, x.Goal, x.Steps[0].Two > 0); len(levels) == len(a.States) {
			a.Beside, a.Reached = "The states that breadth-first search has reached", levels
		}
	}
	return a.Card(scene)
}
