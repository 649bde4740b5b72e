// Package view is what the reports of all puzzles are made of: results sorted into
// sections, and the columns, findings and charts that suit any puzzle. It knows none.
package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
)

// A View says how one puzzle is shown. The functions from File on may be nil.
type View struct {
	Unit       string     // what its totals count
	SizeName   string     // what a series grows in
	SizeAxis   chart.Axis // for that
	Codes      []string   // the columns whose numbers are no counts
	Presumed   string     // what a least total is that has not been proved
	TiesByTime bool       // of two equal scores, the faster is ranked first

	BuiltIn  []About           // the lab's own strategies; each has the colour of its place here
	Meanings map[string]string // of the columns, beyond those of every puzzle

	Name     func(*Section) string   // of the puzzle, for a heading
	Rules    func(*Section) []string // in two lines
	At       func(*Result) string    // names a size within a sentence
	Title    func(*Section) string
	Headline func(*Result) Answer                        // what one result comes to: a sentence and a figure
	Tables   func(s *Section, narrow bool) []sheet.Sheet // if narrow, split to fit a terminal
	Findings func(*Section) []string
	Figures  func(*Section) []*Figure
	Contest  func([]*Section) *Answer // the comparison that readers come for, or nil
	Card     func(*Section) *Card     // the page's interactive part, or nil

	File     func([]*Section) wholefile.File // beside the page
	Absences func(*Section) []string         // what that file lacks
}

// An About says what a strategy does.
type About struct {
	Name, Text string
	Subject    string // at the start of a sentence, if that is not just the name with a capital
	Color      int    // its place among the colours, from 1, or 0
}

// ByColor puts some strategies into the order of their colours. Those with none come last.
func ByColor(all []About) []About {
	place := func(a About) int { return cmp.Or(a.Color, len(all)+1) }
	return slices.SortedStableFunc(slices.Values(all), func(a, b About) int { return place(a) - place(b) })
}

// Plain returns the view of a puzzle of which nothing is known but its results.
func Plain() View {
	return View{
		Unit: "steps", SizeName: "size", SizeAxis: chart.Axis{Label: "size", Whole: true},
		Presumed: "presumed optimal", TiesByTime: true,
		Name:     func(s *Section) string { return s.Puzzle },
		Rules:    func(*Section) []string { return nil },
		Contest:  func([]*Section) *Answer { return nil },
		Card:     func(*Section) *Card { return nil },
		At:       func(r *Result) string { return "at size " + sizeOf(r) },
		Headline: solverHeadline, Findings: (*Section).solverFindings,
		Title: func(s *Section) string {
			if s.Series != "" {
				return fmt.Sprintf("%s: %s to %s", s.Puzzle, s.First().Workload, s.Steps[len(s.Steps)-1][0].Workload)
			}
			return s.Puzzle + ": " + s.First().Workload
		},
		Tables: func(s *Section, narrow bool) []sheet.Sheet {
			if s.Series != "" {
				return s.SeriesTables(Scored("steps", TotalAndExcessCell), narrow)
			}
			return s.WorkloadTable(Scored("solved", SolvedCell), Total("steps"), Scored("excess", ExcessCell))
		},
		Figures: func(s *Section) []*Figure {
			if s.Series != "" {
				return []*Figure{s.ExcessBySize(), s.TimeBySize()}
			}
			return []*Figure{s.ExcessBars(), s.SampleSpread()}
		},
	}
}
