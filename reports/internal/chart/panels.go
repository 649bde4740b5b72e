package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Panel is one of a chart's small multiples.
type Panel struct {
	Title string
	Marks []Mark
}

const (
	panelWidth  = 128 // at least
	panelHeight = 128
	panelTitle  = 20
)

func (c Chart) grid(width vg.Length) (columns, rows int) {
	columns = max(min(int((width-axisRoom)/panelWidth), len(c.Panels)), 1)
	return columns, (len(c.Panels) + columns - 1) / columns
}

func (c Chart) drawPanels(area draw.Canvas) {
	columns, rows := c.grid(area.Size().X + axisRoom)
	width := area.Size().X / vg.Length(columns)
	height := area.Size().Y / vg.Length(rows)
	style := lettering(11.5, ink())
	for i, panel := range c.Panels {
		cell := area
		cell.Min.X = area.Min.X + width*vg.Length(i%columns)
		cell.Max.Y = area.Max.Y - height*vg.Length(i/columns) - panelTitle
		cell.Max.X, cell.Min.Y = cell.Min.X+width-8, cell.Max.Y-height+panelTitle+6
		c.plot(cell, slices.Concat(c.Marks, panel.Marks))
		area.FillText(style, vg.Point{X: cell.Min.X + 4, Y: cell.Max.Y + 4}, fit(panel.Title, style, width-10))
	}
}
