// Package hanoi shows the results of the Tower of Hanoi: its titles, tables, charts and animation.
package hanoi

import (
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// View returns how the Tower of Hanoi is shown.
func View() view.View {
	v := view.Plain()
	v.Unit = "moves"
	v.SizeName = "disks"
	v.SizeAxis = chart.Axis{Label: "disks", Whole: true}
	v.Presumed = "presumed optimal (Frame-Stewart) where bfs has not confirmed it"
	v.At = func(r *view.Result) string { return "with " + words.Count(r.Params.Disks, "disk") }
	v.Title = title
	v.Tables = tables
	v.Figures = figures
	v.Card = animation
	v.Name = func(*view.Section) string { return "Tower of Hanoi" }
	v.Rules, v.Contest = rules, contest
	v.BuiltIn = view.ByColor(lists.Map(hanoi.Strategies(), func(s hanoi.Strategy) view.About {
		return view.About{Name: s.Name, Text: s.About, Subject: s.Title, Color: s.Color}
	}))
	v.Meanings = map[string]string{
		"disks":       "The height of the tower.",
		"moves":       "The moves of all solutions together. A number in brackets is the excess over the fewest.",
		"too long on": "The instances on which the solution is not a shortest one.",
		"work": "Calls for a recursive solver, pushes for stack, positions for bfs, and moves for the rest. " +
			"k is a thousand and M a million.",
		"peak space": "The most that it holds at once besides the pegs. A frame is a call that is in progress.",
	}
	return v
}

func rules(*view.Section) []string {
	return []string{
		"A tower of disks stands on the first peg, with the smallest on top. " +
			"The aim is to bring it to the last peg in few moves.",
		"A move takes the top disk of one peg to another, and never onto a smaller disk.",
	}
}

func title(s *view.Section) string {
	p := s.First().Params
	disks := words.Count(s.Steps[len(s.Steps)-1][0].Params.Disks, "disk")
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
		return s.WorkloadTable(view.Total("moves"), view.Scored("excess", view.ExcessCell),
			view.Scored("too long on", func(r *view.Result) string { return fmt.Sprint(r.Longer) }))
	}
	// Where every solver takes the least moves, only their times tell them apart.
	figure := view.Scored("moves", view.TotalAndExcessCell)
	if !slices.ContainsFunc(s.All(), (*view.Result).Exceeds) {
		figure = view.Column{}
	}
	return s.SeriesTables(figure, narrow)
}
