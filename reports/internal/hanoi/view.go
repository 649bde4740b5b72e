// Package hanoi shows the results of the Tower of Hanoi: its titles, tables, charts and animation.
package hanoi

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

// View returns how the Tower of Hanoi is shown.
func View() view.View {
	v := view.Plain()
	v.Unit, v.SizeName, v.SizeAxis = "moves", "disks", chart.Axis{Label: "disks", Whole: true}
	v.Presumed = "presumed optimal (Frame-Stewart) where bfs has not confirmed it"
	v.At = func(r *view.Result) string { return "with " + words.Count(r.Params.Disks, "disk") }
	v.Title, v.Tables, v.Figures, v.Card = title, tables, figures, animation
	return v
}

func title(s *view.Section) string {
	p, disks := s.First().Params, words.Count(s.Steps[len(s.Steps)-1][0].Params.Disks, "disk")
	if s.Series != "" {
		disks = fmt.Sprintf("%d to %s", p.Disks, disks)
	}
	if p.Pairs {
		return "Hanoi: every position to every position, " + disks
	}
	return fmt.Sprintf("Hanoi: %s on %d pegs", disks, p.Pegs)
}

func tables(s *view.Section, narrow bool) []sheet.Sheet {
	if s.Series == "" {
		return s.WorkloadTable(view.Total("moves"), view.Scored("excess", view.ExcessCell), view.Scored("too long on", func(r *view.Result) string { return fmt.Sprint(r.Longer) }))
	}
	// Where every solver takes the least moves, only their times tell them apart.
	figure := view.Scored("moves", view.TotalAndExcessCell)
	if s.Series == "pegs=3" && !slices.ContainsFunc(s.All(), (*view.Result).Exceeds) {
		figure = view.Column{}
	}
	return s.SeriesTables(figure, narrow, func(last []*view.Result) (notes []string) {
		var works []string
		for _, r := range lists.Where(last, func(r *view.Result) bool { return r.OK() && r.Work > 0 }) {
			works = append(works, fmt.Sprint(r.Name, " ", r.Work))
			notes = []string{"Work in the last row (calls, if it is recursive): " + strings.Join(works, ", ") + "."}
		}
		return notes
	})
}

//go:embed scene.js
var scene string

// animation shows three disks if it can, and otherwise the fewest.
func animation(s *view.Section) *view.Card {
	shown := lists.Where(s.All(), func(r *view.Result) bool { return r.OK() && r.Detail != nil && r.Detail.Moves != "" })
	if len(shown) == 0 {
		return nil
	}
	return animate(shown[max(slices.IndexFunc(shown, func(r *view.Result) bool { return r.Params.Disks == 3 }), 0)])
}

func animate(r *view.Result) *view.Card {
	pegs := make([]int64, r.Params.Disks)
	a := view.Animation{
		Puzzle: results.Hanoi, Title: fmt.Sprintf("Watch %s move %s", r.Name, words.Count(len(pegs), "disk")),
		Sizes: []int64{int64(r.Params.Pegs)}, States: [][]int64{slices.Clone(pegs)}, Captions: []string{"all disks on A"},
	}
	for move := range strings.FieldsSeq(r.Detail.Moves) {
		disk := slices.Index(pegs, int64(move[0])-'A')
		if len(move) != 2 || disk < 0 || move[1] < 'A' || int(move[1]-'A') >= r.Params.Pegs {
			return nil
		}
		pegs[disk] = int64(move[1] - 'A')
		a.States, a.Captions = append(a.States, slices.Clone(pegs)), append(a.Captions, fmt.Sprintf("disk %d from %c to %c", disk+1, move[0], move[1]))
	}
	return a.Card(scene)
}
