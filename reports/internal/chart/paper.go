package chart

import (
	"bytes"
	"cmp"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgpdf"
)

// A figure for a paper is laid out a little wider than its column and scaled down, which
// leaves its text at about 7.5 points.
const (
	columnWidth = 85 * vg.Millimeter
	paperWidth  = 370
	paperHeight = 230
)

// FitsColumn reports whether the chart can be read at the width of a journal's column.
func (c Chart) FitsColumn() bool { return c.Width <= 1.25*paperWidth }

// renderPaper returns the chart as a PDF for a column of 85 mm, in grey and without its titles.
func (c Chart) renderPaper() ([]byte, error) {
	const edge = 3
	c.Title, c.Subtitle = "", ""
	if c.Y.Names == nil {
		c.Height = min(c.Height, paperWidth)
	}
	width := vg.Length(max(c.Width, paperWidth))
	body := c.bodyHeight(width-2*edge, paperHeight)
	head := c.heading(width - 2*edge)
	height := head.height + body + edge
	scale := float64(columnWidth / width)
	pdf := vgpdf.New(columnWidth, height*vg.Length(scale))
	pdf.Push()
	pdf.Scale(scale, scale)
	area := draw.Crop(draw.NewCanvas(greyCanvas{latinPDF{pdf}, c.greys()}, width, height), edge, -edge, edge, 0)
	c.draw(area, head)
	pdf.Pop()
	var b bytes.Buffer
	_, err := pdf.WriteTo(&b)
	return b.Bytes(), err
}

// greys gives the strategies' colours, which are about equally light, evenly spaced greys
// in the order of the legend or the labels. Those that a chart names in another way get one grey.
func (c Chart) greys() map[color.Color]color.Color {
	greys := map[color.Color]color.Color{}
	for style := range Style(styleColours) {
		greys[style.Color()] = color.Gray{Y: 0x70}
	}
	var listed []color.Color
	for _, key := range c.Legend {
		if greys[key.Color] != nil {
			listed = append(listed, key.Color)
		}
	}
	for _, label := range c.Labels {
		listed = append(listed, label.Color)
	}
	for i, colour := range listed {
		greys[colour] = color.Gray{Y: uint8(0xC4 * i / max(len(listed)-1, 1))}
	}
	return greys
}

// A greyCanvas turns every colour grey: by a table, or else by its lightness.
type greyCanvas struct {
	vg.Canvas
	greys map[color.Color]color.Color
}

// SetColor implements vg.Canvas.
func (c greyCanvas) SetColor(colour color.Color) {
	if colour != nil {
		colour = cmp.Or(c.greys[colour], color.GrayModel.Convert(colour))
	}
	c.Canvas.SetColor(colour)
}
