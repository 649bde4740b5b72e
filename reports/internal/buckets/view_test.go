package buckets

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

// pourer returns an entry of the growth series.
func pourer(name string, size, work int64) results.Entry {
	return results.Entry{
		Key:    results.Key{Puzzle: results.Buckets, Workload: fmt.Sprint(size), Strategy: name},
		Params: results.Params{Growth: 1, Size: size},
		Kind:   results.Computed, Status: results.OK, Instances: 1, Work: work,
		Score: &results.Score{Solved: 1, Total: big.NewInt(10), Worst: big.NewInt(10)},
	}
}

// swept returns an entry of a sweep, of whose 5 instances 4 are impossible.
func swept(name string, grid ...results.Row) results.Entry {
	e := pourer(name, 0, 7)
	e.Params, e.Instances, e.Detail = results.Params{MaxSize: 2}, 5, &results.Detail{Grid: grid}
	return e
}

func ended(e results.Entry, status results.Status) results.Entry {
	e.Status, e.Score = status, nil
	return e
}

func sectionsOf(entries ...results.Entry) []*view.Section {
	return view.Merge([]*results.Document{{Results: entries}}, []string{""}, func(string) view.View { return View() })
}

func TestTheContestSaysWhatTheDataShow(t *testing.T) {
	for _, c := range []struct {
		entries          []results.Entry
		figure, sentence string
	}{
		{[]results.Entry{pourer("bfs", 1346269, 2692538), pourer("number-theory", 1346269, 30), ended(pourer("bfs", 1e7, 0), results.Skipped), pourer("number-theory", 1e7, 35)},
			"90,000× fewer steps for number theory", "With a smaller bucket of 1.3 million litres, BFS visits 2.7 million states and number theory does 30 divisions."},
		{[]results.Entry{pourer("bfs", 2, 1), pourer("number-theory", 2, 3)},
			"3.0× fewer steps for BFS", "With a smaller bucket of 2 litres, BFS visits 1 state and number theory does 3 divisions."},
		{[]results.Entry{pourer("bfs", 2, 3), pourer("number-theory", 2, 3)},
			"A tie in actions", "With a smaller bucket of 2 litres, BFS visits 3 states and number theory does 3 divisions."},
	} {
		a := contest(sectionsOf(c.entries...))
		if figure := strings.TrimSpace(a.Figure + " " + a.Unit); figure != c.figure || a.Sentence != c.sentence {
			t.Errorf("got  %s | %s\nwant %s | %s", figure, a.Sentence, c.figure, c.sentence)
		}
	}
}

func TestTheContestPrefersTheGrowthSeries(t *testing.T) {
	a := contest(sectionsOf(swept("bfs"), swept("number-theory"),
		pourer("bfs", 2, 3), pourer("bfs", 8, 9), pourer("number-theory", 8, 3)))
	if a.Section.Series != "growth" {
		t.Error(a.Sentence)
	}
}

func TestImpossibleInstancesAreNoted(t *testing.T) {
	if notes := sectionsOf(swept("bfs"))[0].Tables(false)[0].Notes; !strings.Contains(notes[0], "4 of them") {
		t.Errorf("%q", notes)
	}
}

func TestEachPairOfSizesHasTheShadeOfItsWorstCase(t *testing.T) {
	chartOf := func(grid ...results.Row) *view.Figure { return sectionsOf(swept("bfs", grid...))[0].Figures()[0] }
	boxes := func(f *view.Figure) []int {
		return lists.Map(f.Marks, func(m chart.Mark) int { return len(m.(chart.Boxes).Corners) })
	}
	f := chartOf(results.Row{0, 2}, results.Row{3, 9})
	names := lists.Map(f.Legend, func(k chart.Key) string { return k.Name })
	if got := fmt.Sprint(names, boxes(f)); got != "[1–2 3–4 5–6 7–8 9–9] [2 1 0 0 1]" {
		t.Error(got)
	}
	f = chartOf(slices.Repeat([]results.Row{make(results.Row, maxBoxes+1)}, maxBoxes+1)...)
	if !slices.Equal(boxes(f), []int{31 * 31}) || !strings.Contains(f.Subtitle, "2 by 2 sizes") {
		t.Errorf("%v boxes: %s", boxes(f), f.Subtitle)
	}
	if chartOf().Missing == "" {
		t.Error("there is a chart without a grid")
	}
}
