package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/reports"
)

// A Pivot has a cell for each row and strategy. If there is one strategy, and both the
// length and the digits vary, it has a row for each length and a column for each range.
type Pivot struct {
	corner        string // what the rows are
	title         string
	rows, columns []string
	cells         map[[2]string]results.Entry
	seeded        []string // the strategies whose totals depend on the seed
	byStrategy    bool
	incomplete    bool
}

// NewPivot arranges the results of some rows.
func NewPivot(rows []Row, doc *results.Document) *Pivot {
	var strategies, seeded []string
	byKey := map[results.Key]results.Entry{}
	for _, e := range doc.Results {
		byKey[e.Key] = e
		if e.Status != results.Skipped {
			strategies = lists.AppendNew(strategies, e.Strategy)
		}
		if len(e.Seeds) > 0 {
			seeded = lists.AppendNew(seeded, e.Strategy)
		}
	}
	varying := slices.DeleteFunc(dimensions(), func(d dimension) bool { return len(lists.GroupBy(rows, d.of)) < 2 })
	p := &Pivot{
		title: "Total guesses", cells: map[[2]string]results.Entry{}, seeded: seeded, incomplete: doc.Incomplete,
		byStrategy: len(strategies) != 1 || len(varying) != 2 || varying[1].name != "digits",
	}
	if !p.byStrategy {
		p.title += " of " + strategies[0] + ", by length and digits"
	}
	if !p.byStrategy || len(varying) == 0 {
		varying = dimensions()[:1] // the length
	}
	p.corner = strings.Join(lists.Map(varying, func(d dimension) string { return d.name }), ", ")
	for _, row := range rows {
		name := strings.Join(lists.Map(varying, func(d dimension) string { return d.of(row) }), ", ")
		p.rows = lists.AppendNew(p.rows, name)
		for _, strategy := range strategies {
			column := strategy
			if !p.byStrategy {
				column = row.Rules.Digits()
			}
			p.columns = lists.AppendNew(p.columns, column)
			key := results.Key{Puzzle: results.Numberley, Workload: row.Label(), Strategy: strategy}
			if e, ok := byKey[key]; ok && !row.Empty {
				p.cells[[2]string{name, column}] = e
			}
		}
	}
	return p
}

type dimension struct {
	name string
	of   func(Row) string
}

func dimensions() []dimension {
	return []dimension{
		{"length", func(r Row) string { return fmt.Sprint(r.Rules.Length) }},
		{"digits", func(r Row) string { return r.Rules.Digits() }},
		{"opening", func(r Row) string { return r.First.String() }},
	}
}

// best returns the least total of a row, or 0 if its cells are not of one game.
func (p *Pivot) best(row string) (least int64) {
	for _, column := range p.columns {
		if e := p.cells[[2]string{row, column}]; p.byStrategy && e.Status == results.OK && (least == 0 || e.Total.Int64() < least) {
			least = e.Total.Int64()
		}
	}
	return least
}

// text returns a cell's total, with a star if it is the best of its row, or else its status.
func (p *Pivot) text(row, column string) string {
	switch e := p.cells[[2]string{row, column}]; {
	case e.Status != results.OK:
		return string(e.Status)
	case len(p.columns) > 1 && e.Total.Int64() == p.best(row):
		return "*" + e.Total.String()
	default:
		return e.Total.String()
	}
}

// Sheet returns the pivot as a table.
func (p *Pivot) Sheet() sheet.Sheet {
	s := sheet.Sheet{Title: p.title, Columns: []sheet.Column{{Name: p.corner, Text: true}}}
	for _, column := range p.columns {
		s.Columns = append(s.Columns, sheet.Column{Name: column})
	}
	for _, row := range p.rows {
		s.Add(append([]string{row}, lists.Map(p.columns, func(column string) string { return p.text(row, column) })...)...)
	}
	if p.byStrategy && len(p.columns) > 1 {
		s.Notes = append(s.Notes, "* The best of its row.")
	}
	for _, name := range p.seeded {
		s.Notes = append(s.Notes, name+" is shown for one seed, so its totals are partly luck; `run --seeds N` gives their range.")
	}
	if p.incomplete {
		s.Notes = append(s.Notes, "Incomplete: the run was interrupted, and only the cells that had finished are here.")
	} else if len(p.cells) < len(p.rows)*len(p.columns) {
		s.Notes = append(s.Notes, "An empty cell has no secrets, or does not allow the opening.")
	}
	return s
}

// mostDrawn is the most rows or columns that the heat map has.
const mostDrawn = 60

// HeatMap returns the pivot as a chart.
func (p *Pivot) HeatMap() reports.HeatMap {
	m := reports.HeatMap{File: "sweep", Title: p.title, Subtitle: "Darker means more guesses for each secret.", Columns: p.columns[:min(len(p.columns), mostDrawn)]}
	oneGame := p.corner == "opening"
	if p.byStrategy && len(p.columns) > 1 && !oneGame {
		m.Subtitle = "Darker means further from the best of the row."
	}
	if max(len(p.rows), len(p.columns)) > mostDrawn {
		m.Subtitle += fmt.Sprintf(" Cut to the first %d rows and columns; the table has all.", mostDrawn)
	}
	for _, row := range p.rows[:min(len(p.rows), mostDrawn)] {
		m.Rows = append(m.Rows, p.corner+" "+row)
		m.Cells = append(m.Cells, lists.Map(m.Columns, func(column string) (cell reports.HeatCell) {
			if e := p.cells[[2]string{row, column}]; e.Status == results.OK {
				cell = reports.HeatCell{Text: p.text(row, column), Value: float64(e.Total.Int64()) / float64(e.Instances)}
				if p.byStrategy && len(p.columns) > 1 && !oneGame {
					cell.Value = float64(e.Total.Int64()) / float64(p.best(row))
				}
			}
			return cell
		}))
	}
	return m
}
