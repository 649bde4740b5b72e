// Package sheet writes a table with its title and notes as text, Markdown or LaTeX.
// Whatever a cell holds stays text in each.
package sheet

import (
	"io"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Sheet is a table with a title above and notes below. Any part may be empty.
type Sheet struct {
	Title   string
	Columns []Column
	Rows    [][]string
	Notes   []string // each may have several lines
}

// A Column is a heading and an alignment.
type Column struct {
	Name string
	Text bool // aligned left, unlike numbers
}

// aligned returns one of two ways to spell an alignment.
func (c Column) aligned(left, right string) string {
	if c.Text {
		return left
	}
	return right
}

// Columns makes columns of fixed headings. A leading "<" marks a column of text.
func Columns(names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i].Name, columns[i].Text = strings.CutPrefix(name, "<")
	}
	return columns
}

// A Field is a column, with the way to fill it from a row.
type Field[Row any] struct {
	Name string
	Text bool
	Cell func(Row) string
}

// Of returns a sheet with a row for each value.
func Of[Row any](rows []Row, fields []Field[Row], notes ...string) Sheet {
	s := Sheet{Rows: make([][]string, len(rows)), Notes: notes}
	for _, field := range fields {
		s.Columns = append(s.Columns, Column{field.Name, field.Text})
		for i, row := range rows {
			s.Rows[i] = append(s.Rows[i], field.Cell(row))
		}
	}
	return s
}

// Add appends a row, filling it up with empty cells.
func (s *Sheet) Add(cells ...string) {
	s.Rows = append(s.Rows, append(cells, make([]string, len(s.Columns)-len(cells))...))
}

// Formats lists the ways in which Write can write sheets.
func Formats() []string { return []string{"table", "markdown", "latex"} }

// Write writes sheets in one of the Formats.
func Write(w io.Writer, format string, sheets ...Sheet) error {
	switch format {
	case "markdown":
		return WriteMarkdown(w, sheets...)
	case "latex":
		return WriteLaTeX(w, sheets...)
	default:
		return WriteText(w, sheets...)
	}
}

// WithoutEmptyColumns returns the sheet less the columns that no row fills.
func (s Sheet) WithoutEmptyColumns() Sheet {
	kept := Sheet{Title: s.Title, Rows: make([][]string, len(s.Rows)), Notes: s.Notes}
	for i, column := range s.Columns {
		if slices.ContainsFunc(s.Rows, func(row []string) bool { return row[i] != "" }) {
			kept.Columns = append(kept.Columns, column)
			for j, row := range s.Rows {
				kept.Rows[j] = append(kept.Rows[j], row[i])
			}
		}
	}
	return kept
}

// CSVText keeps a spreadsheet from taking users' text for a formula.
func CSVText(text string) string {
	text = words.Visible(text)
	if trimmed := strings.TrimSpace(text); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + text
	}
	return text
}
