package reports

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// WriteTable writes the comparison for a terminal, best first.
func WriteTable(w io.Writer, doc *results.Document) error {
	return sheet.WriteText(w, documentSheets(doc, true)...)
}

// WriteMarkdown writes the same tables as Markdown.
func WriteMarkdown(w io.Writer, doc *results.Document) error {
	return sheet.WriteMarkdown(w, documentSheets(doc, false)...)
}

const incompleteNote = "Incomplete: the run was interrupted, and only the entries that had finished are here."

func documentSheets(doc *results.Document, narrow bool) (sheets []sheet.Sheet) {
	for _, s := range merge([]Source{{Document: doc}}) {
		sheets = append(sheets, s.sheets(narrow)...)
	}
	if doc.Incomplete {
		sheets = append(sheets, sheet.Sheet{Notes: []string{incompleteNote}})
	}
	return sheets
}

// sheets returns a section's tables. If narrow, they are split to fit a terminal.
func (s *section) sheets(narrow bool) (sheets []sheet.Sheet) {
	switch {
	case s.puzzle == results.Numberley:
		sheets = numberleySheets(ranked(s.steps[0]), narrow)
	case s.series == "":
		sheets = []sheet.Sheet{s.workloadSheet()}
	default:
		sheets = s.seriesSheets(narrow)
	}
	last := &sheets[len(sheets)-1]
	sheets[0].Title, last.Notes = s.title(), append(last.Notes, s.notes()...)
	return sheets
}

// histogramColumns is the most that a table has; the last takes in all longer games.
const histogramColumns = 14

func numberleySheets(step []*result, narrow bool) []sheet.Sheet {
	longest := 0
	for _, r := range where(step, (*result).ok) {
		longest = max(longest, int(r.Worst.Int64()))
	}
	figures := sheet.Sheet{Columns: sheet.Columns("<strategy", "total", "excess", "mean", "sd", "worst", "opens", "work", "time")}
	spread := sheet.Sheet{Columns: sheet.Columns("<strategy")}
	for guesses := 1; guesses <= min(longest, histogramColumns); guesses++ {
		spread.Columns = append(spread.Columns, sheet.Column{Name: strconv.Itoa(guesses)})
	}
	if longest > histogramColumns {
		spread.Columns[histogramColumns].Name += "+"
	}
	for _, r := range step {
		if !r.ok() {
			figures.Add(r.name, string(r.Status))
			spread.Add(r.name)
			continue
		}
		mean, deviation := r.meanAndSpread()
		figures.Add(r.label(), r.Total.String(), excessCell(r), fmt.Sprintf("%.4f", mean), fmt.Sprintf("%.2f", deviation),
			r.Worst.String(), r.Opening, workCell(r), timeCell(r))
		counts, left := []string{r.label()}, r.Solved
		for guesses := 1; left > 0; guesses++ {
			count := r.solvedIn(guesses)
			if guesses == histogramColumns {
				count = left
			}
			counts, left = append(counts, strconv.FormatInt(count, 10)), left-count
		}
		spread.Add(counts...)
	}
	if longest > 0 {
		spread.Notes = []string{"The numbered columns count the secrets that take so many guesses."}
	}

	const at = 6 // after "worst"
	whole := sheet.Sheet{Columns: slices.Insert(slices.Clone(figures.Columns), at, spread.Columns[1:]...), Notes: spread.Notes}
	for i, row := range figures.Rows {
		whole.Add(slices.Insert(slices.Clone(row), at, spread.Rows[i][1:]...)...)
	}
	if whole = whole.WithoutEmptyColumns(); !narrow || whole.Fits() {
		return []sheet.Sheet{whole}
	}
	return []sheet.Sheet{figures.WithoutEmptyColumns(), spread}
}

// workloadSheet has a row for each strategy on one workload of Hanoi or buckets.
func (s *section) workloadSheet() sheet.Sheet {
	t := sheet.Sheet{Columns: sheet.Columns("<strategy", "instances", "solved", s.unit(), "excess", "too long on", "worst", "work", "time")}
	for _, r := range ranked(s.steps[0]) {
		instances := strconv.FormatInt(r.Instances, 10)
		switch {
		case !r.ok():
			t.Add(r.name, instances, "", string(r.Status))
		case s.puzzle == results.Buckets:
			t.Add(r.name, instances, strconv.FormatInt(r.Solved, 10), r.Total.String(), "", "", r.Worst.String(), workCell(r), timeCell(r))
		default:
			t.Add(r.name, instances, "", r.Total.String(), excessCell(r), strconv.FormatInt(r.Longer, 10), r.Worst.String(), workCell(r), timeCell(r))
		}
	}
	return t.WithoutEmptyColumns()
}

// seriesSheets have a row for each size. A strategy's columns give its time and,
// where they tell more than the least does, its moves or its work.
func (s *section) seriesSheets(narrow bool) []sheet.Sheet {
	strategies := s.byStrategy()
	whole := s.seriesSheet(strategies)
	if !narrow || whole.Fits() {
		return []sheet.Sheet{whole}
	}
	var sheets []sheet.Sheet
	for len(strategies) > 0 {
		n := 1
		for n < len(strategies) && s.seriesSheet(strategies[:n+1]).Fits() {
			n++
		}
		sheets, strategies = append(sheets, s.seriesSheet(strategies[:n])), strategies[n:]
	}
	return sheets
}

func (s *section) seriesSheet(strategies [][]*result) sheet.Sheet {
	var what string
	var figure func(*result) string
	if s.puzzle == results.Buckets {
		what, figure = "work", workCell
	} else if s.series != "pegs=3" || slices.ContainsFunc(s.all(), (*result).exceeds) {
		what, figure = "moves", movesCell
	}
	t := sheet.Sheet{Columns: sheet.Columns(s.sizeName(), "least "+s.unit())}
	t.Notes = []string{"Under each strategy's name: its " + cmp.Or(what, "median time") + "."}
	var works []string
	for _, r := range s.steps[len(s.steps)-1] {
		if s.puzzle == results.Hanoi && r.ok() && r.Work > 0 && slices.ContainsFunc(strategies, func(group []*result) bool { return group[0].name == r.name }) {
			works = append(works, fmt.Sprint(r.name, " ", r.Work))
		}
	}
	if works != nil {
		t.Notes = append(t.Notes, "Work in the last row (calls, if it is recursive): "+strings.Join(works, ", ")+".")
	}
	for _, group := range strategies {
		if t.Columns = append(t.Columns, sheet.Column{Name: group[0].name}); figure != nil {
			t.Columns = append(t.Columns, sheet.Column{Name: "time"})
		}
	}
	for _, step := range s.steps {
		row := []string{sizeOf(step[0]), leastCell(step)}
		for _, group := range strategies {
			cells := []string{"", ""}
			switch i := slices.IndexFunc(group, func(r *result) bool { return r.Params == step[0].Params }); {
			case i < 0:
			case !group[i].ok():
				cells[0] = string(group[i].Status)
			case figure == nil:
				cells[0] = timeCell(group[i])
			default:
				cells = []string{figure(group[i]), timeCell(group[i])}
			}
			if figure == nil {
				cells = cells[:1]
			}
			row = append(row, cells...)
		}
		t.Add(row...)
	}
	return t
}

func leastCell(step []*result) string {
	for _, r := range step {
		if r.Optimum != nil {
			return r.Optimum.String()
		}
	}
	for _, r := range step {
		if r.Presumed != nil {
			return r.Presumed.String() + "?"
		}
	}
	return ""
}

func excessCell(r *result) string {
	switch {
	case r.excess() == nil:
		return ""
	case r.exceeds():
		return fmt.Sprintf("%+d", r.excess())
	}
	return "0"
}

func movesCell(r *result) string {
	if r.exceeds() {
		return fmt.Sprintf("%v (%+d)", r.Total, r.excess())
	}
	return r.Total.String()
}

func workCell(r *result) string {
	if r.Work == 0 {
		return ""
	}
	return words.Amount(float64(r.Work))
}

func timeCell(r *result) string {
	if !r.timed() {
		return ""
	}
	cell := duration(r.medianTime())
	if r.Kind == results.Replay {
		cell += "*"
	}
	if r.Disturbed {
		cell += "!"
	}
	if len(r.conditions) > 0 && r.Kind != results.Replay {
		cell += " [" + strings.Join(r.conditions, ", ") + "]"
	}
	return cell
}
