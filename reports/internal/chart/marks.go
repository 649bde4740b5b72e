package chart

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Point is in the units of the axes.
type Point struct{ X, Y float64 }

// A Mark is something drawn on the axes.
type Mark interface {
	extent() []Point // that the axes must cover
	draw(c draw.Canvas, place placer)
}

// A placer finds points on the canvas, and drops those that have no place there.
type placer func(...Point) []vg.Point

// Dots are a strategy's markers.
type Dots struct {
	Points []Point
	Style  Style
	Grow   float64 // points of radius to add, so that they show from under later ones
}

func (d Dots) extent() []Point { return d.Points }

func (d Dots) draw(c draw.Canvas, place placer) {
	for _, p := range place(d.Points...) {
		d.Style.mark(c, p, markerRadius+d.Grow)
	}
}

// A Line joins points.
type Line struct {
	Points []Point
	Color  color.Color
	Dashed bool
}

func (l Line) extent() []Point { return l.Points }

func (l Line) draw(c draw.Canvas, place placer) {
	style := draw.LineStyle{Color: l.Color, Width: 1.5}
	if l.Dashed {
		style = draw.LineStyle{Color: l.Color, Width: 1.1, Dashes: []vg.Length{4, 3}}
	}
	if points := place(l.Points...); len(points) > 1 {
		c.StrokeLines(style, points)
	}
}

// Boxes are rectangles of one colour, each given by two opposite corners.
type Boxes struct {
	Corners [][2]Point
	Color   color.Color
}

func (b Boxes) extent() (points []Point) {
	for _, corners := range b.Corners {
		points = append(points, corners[:]...)
	}
	return points
}

func (b Boxes) draw(c draw.Canvas, place placer) {
	var path vg.Path
	for _, corners := range b.Corners {
		if p := place(corners[:]...); len(p) == 2 {
			path = append(path, vg.Rectangle{Min: p[0], Max: p[1]}.Path()...)
		}
	}
	if len(path) > 0 {
		c.SetColor(b.Color)
		c.Fill(path)
	}
}

// Text is a short label: to the right of its point or, on a coloured box, centred on it.
type Text struct {
	At    Point
	Text  string
	OnBox bool
}

func (t Text) extent() []Point { return []Point{t.At} }

func (t Text) draw(c draw.Canvas, place placer) {
	style, offset := lettering(11, ink()), vg.Point{X: 6, Y: 1}
	style.YAlign = draw.YCenter
	if t.OnBox {
		style.Color = RGB(0x111111)
		style.XAlign = draw.XCenter
		offset.X = 0
	}
	for _, p := range place(t.At) {
		c.FillText(style, p.Add(offset), t.Text)
	}
}
