package reports

import (
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
)

func (s *section) sizeAxis() chart.Axis {
	if s.puzzle == results.Hanoi {
		return chart.Axis{Label: "disks", Whole: true}
	}
	return chart.Axis{Label: "smaller bucket, litres (log scale)", Log: true, Whole: true}
}

// addTimes draws each strategy's median time over a divisor, with bars for the samples.
func (s *section) addTimes(f *figure, per func(*result) float64) {
	f.Subtitle, f.X = "Bars span the samples.", s.sizeAxis()
	for _, group := range groupBy(where(s.all(), (*result).thinks), (*result).timedLabel) {
		var points []chart.Point
		for _, r := range group {
			low, median, high := r.times()
			points = append(points, chart.Point{X: r.size(), Y: median / per(r)})
			f.Marks = append(f.Marks, chart.Line{Points: []chart.Point{{X: r.size(), Y: low / per(r)}, {X: r.size(), Y: high / per(r)}}, Color: r.style.Color()})
		}
		f.addSeries(group[0].timedLabel(), group[0].style, points)
	}
}

func (s *section) timePerMove() *figure {
	f := newFigure("time-per-move", "How long does each solver take for a move?", slices.ContainsFunc(s.all(), (*result).thinks), "timing samples")
	f.Y = chart.Axis{Label: "nanoseconds a move (log scale)", Log: true}
	s.addTimes(f, func(r *result) float64 { return max(float(r.Total), 1) })
	return f
}

func (s *section) timeBySize() *figure {
	f := newFigure("time", "How does the time grow with the size?", slices.ContainsFunc(s.all(), (*result).thinks), "timing samples")
	f.Y = timeAxis("wall time (log scale)")
	s.addTimes(f, func(*result) float64 { return 1 })
	f.Subtitle += " Dashed lines are the growth that was fitted to the work, through each strategy's last time."
	for _, fit := range s.growth() {
		rs := where(s.all(), func(r *result) bool { return r.name == fit.Strategy && r.thinks() })
		if len(rs) == 0 || fit.Work == nil {
			continue
		}
		last, line := rs[len(rs)-1], chart.Line{Color: rs[0].style.Color(), Dashed: true}
		for _, r := range rs {
			line.Points = append(line.Points, chart.Point{X: r.size(), Y: last.medianTime() * fit.Work(r.size()) / fit.Work(last.size())})
		}
		f.Marks = append(f.Marks, line)
	}
	return f
}

func (s *section) workBySize() *figure {
	counted := where(s.all(), func(r *result) bool { return r.ok() && r.Work > 0 })
	f := newFigure("work", "How does the work grow with the size?", len(counted) > 0, "a strategy that counts its work")
	f.Subtitle, f.X = "Dashed lines are the fitted growth.", s.sizeAxis()
	f.Y = chart.Axis{Label: "work, in steps (log scale)", Log: true, Whole: true}
	fits := s.growth()
	for _, group := range groupBy(counted, func(r *result) string { return r.name }) {
		name, style := group[0].name, group[0].style
		dots, fitted := f.dots(style, nil), chart.Line{Color: style.Color(), Dashed: true}
		i := slices.IndexFunc(fits, func(g results.Growth) bool { return g.Strategy == name })
		for _, r := range group {
			if dots.Points = append(dots.Points, chart.Point{X: r.size(), Y: float64(r.Work)}); i >= 0 && fits[i].Work != nil {
				fitted.Points = append(fitted.Points, chart.Point{X: r.size(), Y: fits[i].Work(r.size())})
			}
		}
		if fitted.Points != nil {
			name += ": " + fits[i].Fit
		} else if i >= 0 {
			name += ": no law fits"
		}
		f.Marks, f.Legend = append(f.Marks, fitted, dots), append(f.Legend, chart.Key{Name: name, Style: style})
	}
	return f
}

func (s *section) excessBySize() *figure {
	f := newFigure("excess", "How many moves does each solver waste?", true, "")
	f.X, f.Y = s.sizeAxis(), chart.Axis{Label: "moves above the least", Whole: true, Zero: true}
	for _, group := range s.byStrategy() {
		var points []chart.Point
		for _, r := range where(group, func(r *result) bool { return r.excess() != nil }) {
			points = append(points, chart.Point{X: r.size(), Y: float(r.excess())})
		}
		f.addSeries(group[0].name, group[0].style, points)
	}
	return f
}

// leastMoves compares the towers of all sections. It returns nil if there are none.
func leastMoves(sections []*section) *figure {
	f := newFigure("hanoi-least-moves", "How do the moves grow with the disks, for each number of pegs?", true, "")
	f.Subtitle = "Hanoi: the fewest moves that any solver took."
	f.X, f.Y = chart.Axis{Label: "disks", Whole: true}, chart.Axis{Label: "moves (log scale)", Log: true, Whole: true}
	towers := slices.DeleteFunc(slices.Clone(sections), func(s *section) bool { return s.puzzle != results.Hanoi || s.steps[0][0].Params.Pairs })
	for i, s := range towers {
		// These are not strategies, so they take a ramp and not the strategies' colours.
		line := chart.Line{Color: chart.Ramp(2*(len(towers)-i)-1, 2*len(towers)+1)}
		for _, step := range s.steps {
			if best := ranked(step)[0]; best.ok() {
				line.Points = append(line.Points, chart.Point{X: best.size(), Y: float(best.Total)})
			}
		}
		if len(line.Points) > 1 {
			f.Marks, f.Legend = append(f.Marks, line), append(f.Legend, chart.Key{Name: words.Count(s.steps[0][0].Params.Pegs, "peg"), Color: line.Color})
		}
	}
	if len(towers) == 0 {
		return nil
	}
	if len(f.Marks) == 0 {
		f.missing = "towers of several heights"
	}
	return f
}

func worstCases(scored []*result) *figure {
	rs := where(scored, func(r *result) bool { return r.Detail != nil && len(r.Detail.Grid) > 0 })
	f := newFigure("worst-case", "Which pairs of buckets have the hardest goals?", len(rs) > 0, "the grid of a sweep, which baselines and very large sweeps do not keep")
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
