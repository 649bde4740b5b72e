// Package buckets shows the results of the two buckets: their titles, tables, charts and animation.
package buckets

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

// View returns how the two buckets are shown.
func View() view.View {
	v := view.Plain()
	v.Unit, v.SizeName, v.SizeAxis.Label, v.SizeAxis.Log = "actions", "smaller bucket", "smaller bucket, litres (log scale)", true
	v.Title, v.Tables, v.Figures, v.Card = title, tables, figures, animate
	return v
}

func title(s *view.Section) string {
	switch p := s.First().Params; {
	case p.MaxSize > 0:
		return fmt.Sprintf("Buckets: every size and goal up to %d, both starts", p.MaxSize)
	case p.Growth > 0:
		return "Buckets: the growth series of consecutive Fibonacci sizes"
	}
	return "Buckets: " + words.Count(s.First().Instances, "case") + " from a file, with the hash " + s.First().Params.Cases
}

func tables(s *view.Section, narrow bool) []sheet.Sheet {
	if s.Series == "" {
		return s.WorkloadTable(view.Scored("solved", view.SolvedCell), view.Total("actions"))
	}
	return s.SeriesTables(view.Scored("work", view.WorkCell), narrow, nil)
}

func figures(s *view.Section) []*view.Figure {
	switch {
	case s.Series != "":
		return []*view.Figure{s.WorkBySize(), s.TimeBySize()}
	case s.First().Params.MaxSize > 0:
		return []*view.Figure{worstCases(s.Scored()), s.SampleSpread()}
	}
	return []*view.Figure{s.SampleSpread()}
}

func worstCases(scored []*view.Result) *view.Figure {
	rs := lists.Where(scored, func(r *view.Result) bool { return r.Detail != nil && len(r.Detail.Grid) > 0 })
	f := view.NewFigure("worst-case", "Which pairs of buckets have the hardest goals?", len(rs) > 0, "the grid of a sweep, which baselines and very large sweeps do not keep")
	if len(rs) == 0 {
		return f
	}
	f.Subtitle, f.Height = "Colour: the most actions for any goal and start.", 480
	f.X, f.Y = chart.Axis{Label: "bucket one, litres", Whole: true, Plain: true}, chart.Axis{Label: "bucket two, litres", Whole: true, Plain: true}
	grid, worst := rs[0].Detail.Grid, 1
	for _, row := range grid {
		worst = max(worst, slices.Max(row))
	}
	span := (worst + 7) / 8
	shades := make([]chart.Boxes, (worst+span-1)/span)
	for one, row := range grid {
		for two, actions := range row {
			x, y, shade := float64(one+1), float64(two+1), &shades[max(actions-1, 0)/span]
			shade.Corners = append(shade.Corners, [2]chart.Point{{X: x - 0.5, Y: y - 0.5}, {X: x + 0.5, Y: y + 0.5}})
		}
	}
	for i, shade := range shades {
		shade.Color = chart.Ramp(i, len(shades))
		name := fmt.Sprintf("%d–%d", i*span+1, min((i+1)*span, worst))
		if span == 1 {
			name = fmt.Sprint(i + 1)
		}
		f.Marks, f.Legend = append(f.Marks, shade), append(f.Legend, chart.Key{Name: name, Color: shade.Color})
	}
	return f
}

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
	return a.Card(scene)
}
