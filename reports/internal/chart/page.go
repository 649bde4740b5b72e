package chart

import (
	"bytes"
	"fmt"

	"gonum.org/v1/plot/vg"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
)

// The widths for which the page's charts are drawn, in pixels. The page never shows a chart
// smaller than it was drawn, so its text keeps its size.
const (
	wideWidth   = 540
	narrowWidth = 320
)

// HasNarrowForm reports whether the chart can be drawn for a phone. One that cannot scrolls there.
func (c Chart) HasNarrowForm() bool { return c.Width < narrowWidth }

var (
	svgSize   = lazy.Regexp(`<svg width="[^"]*" height="[^"]*"`)
	fontNames = lazy.Regexp(`(style=")(?:font-(?:family|variant|weight|style):[^;"]*;)+|\s+xmlns(:xlink)?="[^"]*"`)
	pathData  = lazy.Regexp(` d="[^"]*"`)
	decimals  = lazy.Regexp(`(\.\d)\d+`)
)

// forPage returns an SVG as an element for the page, without what the page's style says or
// no screen shows.
func forPage(svg []byte, width vg.Length) []byte {
	svg = svg[max(bytes.Index(svg, []byte("<svg")), 0):]
	svg = svgSize().ReplaceAll(svg, fmt.Appendf(nil, `<svg style="min-width:%.0fpx"`, float64(width)))
	// Users' text has its quotes escaped, so none of it can look like an attribute.
	return pathData().ReplaceAllFunc(fontNames().ReplaceAll(svg, []byte("$1")), func(path []byte) []byte {
		return decimals().ReplaceAll(path, []byte("$1"))
	})
}
