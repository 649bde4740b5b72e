// Package chart draws the reports' charts in one theme, with gonum/plot. Any data
// draws: none, one point, a constant series, or a zero on a log axis.
package chart

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"math"

	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Chart is marks on two axes, under a title and a legend.
type Chart struct {
	Title    string // the question that it answers
	Subtitle string
	X, Y     Axis
	Marks    []Mark
	Legend   []Key

	// The size of the plot with its axes, in points; 0 means the usual.
	Width, Height float64
}

const (
	margin      = 16
	usualWidth  = 620
	usualHeight = 290
	pngDPI      = 120
)

// Render returns the chart as "svg", "png", "pdf" or "paper", which is a PDF too.
func (c Chart) Render(format string) (data []byte, err error) {
	defer func() {
		if r := recover(); r != nil { // the library's way of reporting errors
			err = fmt.Errorf("cannot draw %q as %s: %v", c.Title, format, r)
		}
	}()
	if format == "paper" {
		return c.renderPaper()
	}
	inner := vg.Length(max(c.Width, usualWidth))
	head := c.heading(inner)
	body := vg.Length(c.Height)
	if body == 0 {
		body = usualHeight
	}
	width, height := inner+2*margin, head.height+body+2*margin

	var canvas vg.CanvasSizer
	var write func(io.Writer) error
	switch format {
	case "svg":
		svg := vgsvg.New(width, height)
		canvas, write = svg, writer(svg)
	case "pdf":
		pdf := vgpdf.New(width, height)
		canvas, write = latinPDF{pdf}, writer(pdf)
	default:
		img := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDPI))
		canvas, write = img, func(w io.Writer) error {
			return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img.Image())
		}
	}
	whole := draw.New(canvas)
	if format != "png" { // which starts out white
		whole.SetColor(paper())
		whole.Fill(whole.Path())
	}
	area := draw.Crop(whole, margin, -margin, margin, -margin)
	head.draw(area)
	c.drawPlot(draw.Crop(area, 0, 0, 0, -head.height))

	var b bytes.Buffer
	err = write(&b)
	// Liberation Sans has Arial's widths, so the layout holds with either.
	if format == "svg" {
		return bytes.ReplaceAll(b.Bytes(), []byte(`style="font-family:Liberation Sans;`), []byte(`style="font-family:Liberation Sans,Arial,sans-serif;`)), err
	}
	return b.Bytes(), err
}

// latinPDF gives text to the PDF canvas in Windows-1252, which is what its fonts use.
type latinPDF struct{ *vgpdf.Canvas }

// FillString implements vg.Canvas.
func (c latinPDF) FillString(face font.Face, at vg.Point, text string) {
	var encoded []byte
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			b = '?'
		}
		encoded = append(encoded, b)
	}
	c.Canvas.FillString(face, at, string(encoded))
}

func writer(canvas io.WriterTo) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := canvas.WriteTo(w)
		return err
	}
}

// drawPlot writes the axes' labels itself: the library would leave room for the label
// of a log axis where it is not.
func (c Chart) drawPlot(area draw.Canvas) {
	const room = 19
	p, inner := c.plot(), draw.Crop(area, 0, 0, room, 0)
	if c.Y.Label != "" {
		inner.Min.X += room
	}
	p.Draw(inner)
	centre, style := p.DataCanvas(inner), lettering(11.5, ink())
	style.XAlign = draw.XCenter
	area.FillText(style, vg.Point{X: centre.Center().X, Y: area.Min.Y}, c.X.Label)
	style.Rotation, style.YAlign = math.Pi/2, draw.YTop
	area.FillText(style, vg.Point{X: area.Min.X, Y: centre.Center().Y}, c.Y.Label)
}

func (c Chart) plot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	var xs, ys []float64
	for _, mark := range c.Marks {
		for _, point := range mark.extent() {
			if c.shows(point) {
				xs, ys = append(xs, point.X), append(ys, point.Y)
			}
		}
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = c.X.gridColor(), c.Y.gridColor()
	p.Add(grid)
	for _, mark := range c.Marks {
		p.Add(markPlotter{c, mark})
	}
	c.X.apply(&p.X, xs)
	c.Y.apply(&p.Y, ys)
	return p
}

// shows reports whether a point has a place on the axes.
func (c Chart) shows(p Point) bool { return c.X.shows(p.X) && c.Y.shows(p.Y) }

type markPlotter struct {
	chart Chart
	mark  Mark
}

// Plot implements plot.Plotter.
func (m markPlotter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	m.mark.draw(c, func(points ...Point) (placed []vg.Point) {
		for _, point := range points {
			if m.chart.shows(point) {
				placed = append(placed, vg.Point{X: x(point.X), Y: y(point.Y)})
			}
		}
		return placed
	})
}
