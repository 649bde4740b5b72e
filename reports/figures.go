package reports

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
)

// A figure is a chart with a file name, or the reason why it cannot be drawn.
type figure struct {
	chart.Chart
	file    string // without an extension
	missing string // the data that it lacks
	svg     []byte
}

func (f *figure) absence() string {
	return fmt.Sprintf("Left out: “%s” It needs %s.", f.Title, f.missing)
}

// figures returns a section's charts.
func (s *section) figures() []*figure {
	var figures []*figure
	switch scored := where(ranked(s.steps[0]), (*result).ok); {
	case s.puzzle == results.Numberley:
		figures = []*figure{distribution(scored), solvedWithin(scored), s.excessBars(scored), qualityAndTime(scored), candidatesLeft(scored), headToHead(scored), sampleSpread(scored)}
	case s.series == "" && s.puzzle == results.Hanoi:
		figures = []*figure{s.excessBars(scored), sampleSpread(scored)}
	case s.series == "" && s.steps[0][0].Params.MaxSize > 0:
		figures = []*figure{worstCases(scored), sampleSpread(scored)}
	case s.series == "":
		figures = []*figure{sampleSpread(scored)}
	case s.puzzle == results.Buckets:
		figures = []*figure{s.workBySize(), s.timeBySize()}
	case slices.ContainsFunc(s.all(), (*result).exceeds):
		figures = []*figure{s.timePerMove(), s.excessBySize()}
	default:
		figures = []*figure{s.timePerMove()}
	}
	for _, f := range figures {
		f.Subtitle = strings.TrimSuffix(s.title()+". "+f.Subtitle, " ")
		f.file = s.slug() + "-" + f.file
	}
	return figures
}

var notInFileNames = regexp.MustCompile(`[^a-z0-9]+`)

// slug names a section in file names. No strategy's name is ever part of one.
func (s *section) slug() string {
	name := strings.TrimPrefix(cmp.Or(s.series, s.steps[0][0].Workload), s.puzzle)
	name = notInFileNames.ReplaceAllString(strings.ToLower(s.puzzle+"-"+name), "-")
	return strings.Trim(name[:min(len(name), 100)], "-")
}

func newFigure(file, title string, has bool, needs string) *figure {
	f := &figure{file: file, Chart: chart.Chart{Title: title}}
	if !has {
		f.missing = needs
	}
	return f
}

// addSeries draws a strategy's points, joined, and lists it in the legend.
func (f *figure) addSeries(name string, style chart.Style, points []chart.Point) {
	if len(points) > 0 {
		f.Marks = append(f.Marks, chart.Line{Points: points, Color: style.Color()}, f.dots(style, points))
		f.Legend = append(f.Legend, chart.Key{Name: name, Style: style})
	}
}

// dots returns the markers for the next series. The first series' are the largest,
// since later ones often lie on top of them.
func (f *figure) dots(style chart.Style, points []chart.Point) chart.Dots {
	dots := chart.Dots{Points: points, Style: style}
	if len(f.Legend) == 0 && len(points) != 1 {
		dots.Grow = 1.8
	}
	return dots
}

// byRow gives a chart a named row for each result, the first on top, and returns a
// function that gives the i-th result's row.
func (f *figure) byRow(rs []*result, name func(*result) string) (row func(i int) float64) {
	f.Y.Names, f.Height = []string{}, 52+24*float64(max(len(rs), 2))
	for _, r := range slices.Backward(rs) {
		f.Y.Names = append(f.Y.Names, name(r))
	}
	return func(i int) float64 { return float64(len(rs) - 1 - i) }
}

func timeAxis(label string) chart.Axis { return chart.Axis{Label: label, Log: true, Format: duration} }

func (s *section) excessBars(scored []*result) *figure {
	rs := where(scored, func(r *result) bool { return r.excess() != nil })
	f := newFigure("excess", "How far is each strategy from the optimum?", len(rs) > 0, "a known optimum")
	f.X = chart.Axis{Label: "total " + s.unit() + " above the optimum", Whole: true, Zero: true, Room: 0.22}
	row := f.byRow(rs, (*result).label)
	for i, r := range rs {
		excess, text := float(r.excess()), excessCell(r)
		if r.exceeds() {
			text += fmt.Sprintf(" (%.2f%%)", 100*excess/max(float(r.least()), 1))
		}
		f.Marks = append(f.Marks,
			chart.Boxes{Corners: [][2]chart.Point{{{X: 0, Y: row(i) - 0.35}, {X: excess, Y: row(i) + 0.35}}}, Color: r.style.Color()},
			chart.Text{At: chart.Point{X: excess, Y: row(i)}, Text: text})
	}
	return f
}

func sampleSpread(scored []*result) *figure {
	rs := where(scored, (*result).thinks)
	f := newFigure("samples", "How long does each strategy take, and how much does that vary?", len(rs) > 0, "timing samples")
	f.Subtitle, f.X = "A marker for each sample.", timeAxis("wall time for the whole workload (log scale)")
	row := f.byRow(rs, (*result).timedLabel)
	for i, r := range rs {
		dots := chart.Dots{Style: r.style}
		for _, s := range r.Samples {
			dots.Points = append(dots.Points, chart.Point{X: max(float64(s.Wall), 1), Y: row(i)})
		}
		f.Marks = append(f.Marks, chart.Line{Points: dots.Points, Color: r.style.Color()}, dots)
	}
	return f
}
