package numberley

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

const (
	needsScore = "a guesser with a score"
	needsTrees = "whole trees, which samples, baselines and very large games do not have"
)

func figures(s *view.Section) []*view.Figure {
	scored := s.Scored()
	return []*view.Figure{
		s.ExcessBars(), qualityAndTime(scored), distribution(scored), candidatesLeft(scored),
		solvedWithin(scored).Fold(), headToHead(scored).Fold(), s.SampleSpread().Fold(),
	}
}

// best cuts ranked results to as many as can be compared closely, and has the figure say so.
func best(f *view.Figure, rs []*view.Result) []*view.Result {
	if len(rs) > maxCompared {
		f.SayCut(maxCompared)
	}
	return rs[:min(len(rs), maxCompared)]
}

func longestGame(scored []*view.Result) (guesses int) {
	for _, r := range scored {
		guesses = max(guesses, int(r.Worst.Int64()))
	}
	return guesses
}

func distribution(scored []*view.Result) *view.Figure {
	f := view.NewFigure("distribution", "How many guesses do the secrets take?", len(scored) > 0, needsScore)
	f.X = chart.Axis{Label: "guesses", Whole: true, Plain: true}
	f.Y = chart.Axis{Label: "secrets (%)", Zero: true}
	for _, r := range best(f, scored) {
		bars := chart.Boxes{Color: r.Style.Color()}
		for _, bin := range r.Histogram {
			at := view.Float(bin.Value)
			bars.Corners = append(bars.Corners, [2]chart.Point{
				{X: at - 0.42}, {X: at + 0.42, Y: 100 * float64(bin.Count) / float64(r.Instances)},
			})
		}
		f.Panels = append(f.Panels, chart.Panel{Title: r.Label(), Marks: []chart.Mark{bars}})
	}
	return f
}

func solvedWithin(scored []*view.Result) *view.Figure {
	f := view.NewFigure("solved-within", "What share of the secrets is solved within k guesses?", len(scored) > 0,
		needsScore)
	f.X = chart.Axis{Label: "guesses, k", Whole: true}
	f.Y = chart.Axis{Label: "secrets solved (%)", Zero: true}
	for _, r := range best(f, scored) {
		var points []chart.Point
		for k := 1; k <= longestGame(scored); k++ {
			points = append(points, chart.Point{
				X: float64(k),
				Y: 100 * float64(solvedIn(r, 1, k)) / float64(r.Instances),
			})
		}
		f.AddMultiple(r.Label(), r.Style, points)
	}
	return f
}

func qualityAndTime(scored []*view.Result) *view.Figure {
	rs := lists.Where(scored, (*view.Result).TimedSolving)
	f := view.NewFigure("quality-time", "What does better guessing cost in time?", len(rs) > 0,
		"timings of a guesser that is no replay")
	f.Subtitle = "Bars span the samples; replays are left out."
	f.X = view.TimeAxis("time for all secrets (log scale)")
	f.Y = chart.Axis{Label: "mean guesses"}
	rs = best(f, rs)
	if len(rs) == 0 {
		return f
	}
	point := func(r *view.Result) chart.Point {
		return chart.Point{X: max(r.MedianTime(), 1), Y: view.Float(r.Total) / float64(r.Instances)}
	}
	frontier := chart.Line{Color: chart.Grey(), Dashed: true}
	byTime := func(a, b *view.Result) int {
		return cmp.Compare(a.MedianTime(), b.MedianTime())
	}
	for _, r := range slices.SortedStableFunc(slices.Values(rs), byTime) {
		if p, n := point(r), len(frontier.Points); n == 0 {
			frontier.Points = []chart.Point{p}
		} else if before := frontier.Points[n-1]; p.Y < before.Y {
			frontier.Points = append(frontier.Points, chart.Point{X: p.X, Y: before.Y}, p)
		}
	}
	f.Marks = append(f.Marks, frontier)
	for _, r := range rs {
		low, _, high := r.Times()
		p := point(r)
		f.Marks = append(f.Marks, chart.Line{
			Points: []chart.Point{{X: low, Y: p.Y}, {X: high, Y: p.Y}},
			Color:  r.Style.Color(),
		})
		f.AddSeries(r.TimedLabel(), r.Style, []chart.Point{p})
	}
	if len(frontier.Points) > 1 {
		f.Subtitle += " The dashed line is the best mean among these within each median time."
	}
	return f
}

func candidatesLeft(scored []*view.Result) *view.Figure {
	rs := lists.Where(scored, func(r *view.Result) bool { return r.Detail != nil && len(r.Detail.Tree) > 0 })
	f := view.NewFigure("candidates-left", "How fast does the field of candidates shrink?", len(rs) > 0,
		"the guessers' trees, which samples and baselines do not have")
	f.Subtitle = "Candidates are the secrets that still fit every reply. " +
		"This is their mean number, with the other guessers faint behind each."
	f.X = chart.Axis{Label: "guesses made", Whole: true}
	f.Y = chart.Axis{Label: "candidates left (log scale)", Log: true, Whole: true}
	rs = best(f, rs)
	if slices.ContainsFunc(rs, func(r *view.Result) bool { return r.Detail.CutAt > 0 }) {
		f.Subtitle += " A line ends early where a large tree is cut."
	}
	for _, r := range rs {
		// Each secret in a cell of n has n-1 rivals.
		var rivals []float64
		for _, node := range r.Detail.Tree {
			if node.Turn > len(rivals) {
				rivals = append(rivals, 0)
			}
			rivals[node.Turn-1] += float64(node.Candidates) * float64(node.Candidates-1)
		}
		var points []chart.Point
		for made, sum := range rivals {
			points = append(points, chart.Point{X: float64(made), Y: 1 + sum/float64(r.Instances)})
		}
		f.AddMultiple(r.Label(), r.Style, points)
	}
	return f
}

// maxCompared is the most guessers that are compared secret by secret.
const maxCompared = 12

func headToHead(scored []*view.Result) *view.Figure {
	rs := lists.Where(scored, func(r *view.Result) bool { return len(wholeTree(r)) > 0 })
	f := view.NewFigure("head-to-head", "On how many secrets does each guesser beat each other one?", len(rs) > 1,
		"two guessers with "+needsTrees)
	f.Subtitle = "Each box: the secrets that its row wins, ties and loses against its column."
	rs = best(f, rs)
	numbers := map[*view.Result]string{}
	games := make([]map[string]int, len(rs))
	for i, r := range rs {
		numbers[r], games[i] = strconv.Itoa(i+1), guessesBySecret(r)
		f.X.Names = append(f.X.Names, numbers[r])
	}
	row := f.ByRow(rs, func(r *view.Result) string { return r.Label() + "  " + numbers[r] })
	f.X.Label = "opponent"
	f.Width = 160 + 58*float64(len(rs))
	f.Height = 50 + 46*float64(len(rs))
	shades := []chart.Boxes{{Color: chart.RGB(0xF0BA88)}, {Color: chart.RGB(0xEEEEEE)}, {Color: chart.RGB(0x6FAAD6)}}
	var texts []chart.Mark
	for i := range rs {
		for j := range i {
			var outcomes [3]int // lost, tied, won
			for secret, guesses := range games[i] {
				outcomes[1+cmp.Compare(games[j][secret], guesses)]++
			}
			for _, at := range []chart.Point{{X: float64(j), Y: row(i)}, {X: float64(i), Y: row(j)}} {
				shade := &shades[1+cmp.Compare(outcomes[2], outcomes[0])]
				shade.Corners = append(shade.Corners, [2]chart.Point{
					{X: at.X - 0.48, Y: at.Y - 0.47}, {X: at.X + 0.48, Y: at.Y + 0.47},
				})
				texts = append(texts, chart.Text{
					At:    at,
					Text:  fmt.Sprintf("%d W\n%d T\n%d L", outcomes[2], outcomes[1], outcomes[0]),
					OnBox: true,
				})
				slices.Reverse(outcomes[:])
			}
		}
	}
	f.Marks = append([]chart.Mark{shades[0], shades[1], shades[2]}, texts...)
	f.Legend = []chart.Key{
		{Name: "wins more than it loses", Color: shades[2].Color},
		{Name: "level", Color: shades[1].Color},
		{Name: "loses more", Color: shades[0].Color},
	}
	return f
}
