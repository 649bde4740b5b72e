// Package chart draws the reports' charts in one theme, with gonum/plot. Any data
// draws: none, one point, a constant series, or a zero on a log axis.
package chart

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"math"
	"slices"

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
	Labels   []Label // name lines and points where they are, in place of a legend
	Panels   []Panel // small multiples on the same axes; the chart's own marks lie behind each

	// The size of the plot with its axes, in points; 0 means the usual.
	Width, Height float64
}

const (
	margin      = 16
	usualWidth  = 620
	usualHeight = 290
	pngDPI      = 120
)

// Render returns the chart as "svg", "png", "pdf" or "paper", which is a PDF too. The formats
// "wide" and "narrow" are SVG for the page, without titles.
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
	edge := vg.Length(margin)
	if format == "wide" || format == "narrow" {
		pageWidth := float64(wideWidth)
		if format == "narrow" {
			pageWidth = narrowWidth
		}
		c.Title, c.Subtitle, format = "", "", "page"
		inner, edge = vg.Length(max(c.Width, pageWidth-4)), 2
	}
	head := c.heading(inner)
	width := inner + 2*edge
	height := head.height + c.bodyHeight(inner, usualHeight) + 2*edge
	paint := func(canvas vg.CanvasSizer) {
		whole := draw.New(canvas)
		if format == "svg" || format == "pdf" { // a PNG starts out white
			whole.SetColor(paper())
			whole.Fill(whole.Path())
		}
		c.draw(draw.Crop(whole, edge, -edge, edge, -edge), head)
	}

	var b bytes.Buffer
	switch format {
	case "svg", "page":
		svg := vgsvg.New(width, height)
		paint(svg)
		_, err = svg.WriteTo(&b)
		if format == "page" {
			return forPage(b.Bytes(), width), err
		}
		// Liberation Sans has Arial's widths, so the layout holds with either.
		const family = `style="font-family:Liberation Sans`
		return bytes.ReplaceAll(b.Bytes(), []byte(family+";"), []byte(family+",Arial,sans-serif;")), err
	case "pdf":
		pdf := vgpdf.New(width, height)
		paint(latinPDF{pdf})
		_, err = pdf.WriteTo(&b)
	default:
		img := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDPI))
		paint(img)
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, img.Image())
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

// bodyHeight returns the height below the heading.
func (c Chart) bodyHeight(width, usual vg.Length) vg.Length {
	if c.Panels != nil {
		_, rows := c.grid(width)
		return max(vg.Length(rows), 1.7)*panelHeight + axisRoom
	}
	return max(cmp.Or(vg.Length(c.Height), usual), labelSpacing*vg.Length(len(c.Labels))+50)
}

const axisRoom = 19

// draw puts the heading above the plot. It writes the axes' labels itself: the library would
// leave room for the label of a log axis where it is not.
func (c Chart) draw(area draw.Canvas, head heading) {
	head.draw(area)
	area = draw.Crop(area, 0, 0, 0, -head.height)
	inner := draw.Crop(area, 0, 0, axisRoom, 0)
	if c.Y.Label != "" {
		inner.Min.X += axisRoom
	}
	centre := inner.Center()
	if c.Panels != nil {
		c.drawPanels(inner)
	} else {
		labels, room := fitLabels(c.Labels, inner.Size().X)
		inner.Max.X -= room
		data, place := c.plot(inner, c.Marks)
		drawLabels(data, labels, place)
		centre = data.Center()
	}
	style := lettering(11.5, ink())
	style.XAlign = draw.XCenter
	area.FillText(style, vg.Point{X: min(centre.X, area.Max.X-style.Width(c.X.Label)/2), Y: area.Min.Y}, c.X.Label)
	style.Rotation, style.YAlign = math.Pi/2, draw.YTop
	area.FillText(style, vg.Point{X: area.Min.X, Y: centre.Y}, c.Y.Label)
}

// plot draws some marks on axes that cover all of the chart's. It returns the part of the area
// within the axes, and how to find points there.
func (c Chart) plot(area draw.Canvas, marks []Mark) (data draw.Canvas, place placer) {
	p := plot.New()
	p.BackgroundColor = nil
	all := c.Marks
	for _, panel := range c.Panels {
		all = slices.Concat(all, panel.Marks)
	}
	var xs, ys []float64
	for _, mark := range all {
		for _, point := range mark.extent() {
			if c.shows(point) {
				xs, ys = append(xs, point.X), append(ys, point.Y)
			}
		}
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = c.X.gridColor(), c.Y.gridColor()
	p.Add(grid)
	size := area.Size()
	names := c.Y.apply(&p.Y, ys, size.Y-20, 0.42*size.X, 26)
	// The text after a bar is as long in a narrow chart, and so takes a larger share of it.
	length := max(size.X-names, 60)
	c.X.Room *= float64(500 / max(length-90, 60))
	c.X.apply(&p.X, xs, length, size.X, 50)
	p.Draw(area)

	data = p.DataCanvas(area)
	place = c.placer(data, p)
	for _, mark := range marks {
		mark.draw(data, place)
	}
	return data, place
}

func (c Chart) placer(canvas draw.Canvas, p *plot.Plot) placer {
	x, y := p.Transforms(&canvas)
	return func(points ...Point) (placed []vg.Point) {
		for _, point := range points {
			if c.shows(point) {
				placed = append(placed, vg.Point{X: x(point.X), Y: y(point.Y)})
			}
		}
		return placed
	}
}

// shows reports whether a point has a place on the axes.
func (c Chart) shows(p Point) bool { return c.X.shows(p.X) && c.Y.shows(p.Y) }
