package reports

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
)

// A Trend is one figure at a series of revisions. They run downwards, so that each has room for its name.
type Trend struct {
	File        string // without an extension
	Title, Axis string
	Points      []TrendPoint // oldest first
	FromZero    bool         // so that noise does not look like growth
}

// A TrendPoint is the figure at one revision.
type TrendPoint struct {
	Label            string
	Measured         bool
	Value, Low, High float64
	Step             string // if not "", how it differs from the point before
}

func (t Trend) figure() *figure {
	c := chart.Chart{
		Title:    t.Title,
		Subtitle: "The oldest commit is on top.",
		X:        chart.Axis{Label: t.Axis, Room: 0.2, Zero: t.FromZero},
		Y:        chart.Axis{Names: []string{}},
		Height:   52 + 20*float64(max(len(t.Points), 3)),
	}
	const usual, changed = chart.Style(0), chart.Style(1)
	line := chart.Line{Color: usual.Color()}
	steps := chart.Dots{Style: changed, Grow: 1.5}
	for _, p := range slices.Backward(t.Points) {
		y := float64(len(c.Y.Names))
		if !p.Measured {
			c.Y.Names = append(c.Y.Names, p.Label+" (no figure)")
			continue
		}
		c.Y.Names = append(c.Y.Names, p.Label)
		line.Points = append(line.Points, chart.Point{X: p.Value, Y: y})
		if p.Low < p.High {
			c.Subtitle = "The oldest commit is on top. Dashed bars span the bounds of each measurement."
			c.X.Zero = true
			c.Marks = append(c.Marks, chart.Line{
				Points: []chart.Point{{X: p.Low, Y: y}, {X: p.High, Y: y}},
				Color:  usual.Color(),
				Dashed: true,
			})
		}
		if p.Step != "" {
			steps.Points = append(steps.Points, chart.Point{X: p.Value, Y: y})
			c.Marks = append(c.Marks, chart.Text{At: chart.Point{X: p.High, Y: y}, Text: " " + p.Step})
		}
	}
	c.Marks = append(c.Marks, line, chart.Dots{Points: line.Points, Style: usual}, steps)
	return figureOf(t.File, c)
}
