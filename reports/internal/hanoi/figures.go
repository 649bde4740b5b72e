package hanoi

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

func figures(s *view.Section) (figures []*view.Figure) {
	switch {
	case s.Series == "":
		figures = []*view.Figure{s.ExcessBars(), s.SampleSpread()}
	case slices.ContainsFunc(s.All(), (*view.Result).Exceeds):
		figures = []*view.Figure{timePerMove(s), s.ExcessBySize()}
	default:
		figures = []*view.Figure{timePerMove(s)}
	}
	if f := leastMoves(s.Siblings); f != nil && s.IsFirst {
		figures = append(figures, f)
	}
	return figures
}

func timePerMove(s *view.Section) *view.Figure {
	f := view.NewFigure("time-per-move", "How long does each solver take for a move?", slices.ContainsFunc(s.All(), (*view.Result).Thinks), "timing samples")
	f.Y = chart.Axis{Label: "nanoseconds a move (log scale)", Log: true}
	s.AddTimes(f, func(r *view.Result) float64 { return max(view.Float(r.Total), 1) })
	return f
}

// leastMoves compares the towers of all sections. It returns nil if there are none.
func leastMoves(sections []*view.Section) *view.Figure {
	f := view.NewFigure("hanoi-least-moves", "How do the moves grow with the disks, for each number of pegs?", true, "")
	f.Subtitle, f.Overall = "Hanoi: the fewest moves that any solver took.", true
	f.X, f.Y = chart.Axis{Label: "disks", Whole: true}, chart.Axis{Label: "moves (log scale)", Log: true, Whole: true}
	towers := slices.DeleteFunc(slices.Clone(sections), func(s *view.Section) bool { return s.Steps[0][0].Params.Pairs })
	for i, s := range towers {
		// These are not strategies, so they take a ramp and not the strategies' colours.
		line := chart.Line{Color: chart.Ramp(2*(len(towers)-i)-1, 2*len(towers)+1)}
		for _, step := range s.Steps {
			if best := s.Rank(step)[0]; best.OK() {
				line.Points = append(line.Points, chart.Point{X: best.Size(), Y: view.Float(best.Total)})
			}
		}
		if len(line.Points) > 1 {
			f.Marks, f.Legend = append(f.Marks, line), append(f.Legend, chart.Key{Name: words.Count(s.Steps[0][0].Params.Pegs, "peg"), Color: line.Color})
		}
	}
	if len(towers) == 0 {
		return nil
	}
	if len(f.Marks) == 0 {
		f.Missing = "towers of several heights"
	}
	return f
}
