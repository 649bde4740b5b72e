// Package sheet writes a table with its title and notes as text, Markdown or LaTeX.
// Whatever a cell holds stays text in each.
package sheet

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/puzzlelab/puzzlelab/internal/lists"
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

// WriteText writes sheets for a terminal.
func WriteText(w io.Writer, sheets ...Sheet) error {
	var b bytes.Buffer // tablewriter would swallow the errors of w
	for i, s := range sheets {
		if i > 0 {
			b.WriteByte('\n')
		}
		if s.Title != "" {
			b.WriteString(Wrap(words.Visible(s.Title)) + "\n")
		}
		table, err := s.table()
		if err != nil {
			return err
		}
		b.WriteString(table)
		for _, note := range s.Notes {
			for j, line := range strings.Split(words.VisibleLines(note), "\n") {
				if j > 0 {
					b.WriteString("  " + line + "\n") // commands and tracebacks must not be broken up
				} else {
					b.WriteString(Wrap(line) + "\n")
				}
			}
		}
	}
	_, err := w.Write(b.Bytes())
	return err
}

// Width is the number of columns that text is made to fit.
const Width = 100

// Wrap breaks a line at spaces so that it fits Width, and indents what follows.
func Wrap(line string) string {
	var b strings.Builder
	column := 0
	for i, word := range strings.Split(line, " ") {
		length := len([]rune(word))
		if i > 0 && column+1+length > Width {
			b.WriteString("\n ")
			column = 1
		}
		if i > 0 {
			b.WriteByte(' ')
			column++
		}
		b.WriteString(word)
		column += length
	}
	return b.String()
}

// gap returns the space between columns: two if the table then fits Width, or else
// one. It also reports whether the table fits at all.
func (s Sheet) gap() (gap string, fits bool) {
	width := 0
	for i, c := range s.Columns {
		widest := utf8.RuneCountInString(words.Visible(c.Name))
		for _, row := range s.Rows {
			widest = max(widest, utf8.RuneCountInString(words.Visible(row[i])))
		}
		width += widest
	}
	if gaps := len(s.Columns) - 1; width+2*gaps > Width {
		return " ", width+gaps <= Width
	}
	return "  ", true
}

// Fits reports whether the table, as text, is at most Width wide.
func (s Sheet) Fits() bool {
	_, fits := s.gap()
	return fits
}

func (s Sheet) table() (string, error) {
	if len(s.Rows) == 0 {
		return "", nil
	}
	gap, _ := s.gap()
	header, aligned := make([]string, len(s.Columns)), make([]tw.Align, len(s.Columns))
	for i, c := range s.Columns {
		header[i], aligned[i] = words.Visible(c.Name), tw.AlignRight
		if c.Text {
			aligned[i] = tw.AlignLeft
		}
	}
	cells := tw.CellConfig{
		Formatting: tw.CellFormatting{AutoFormat: tw.Off, AutoWrap: tw.WrapNone},
		Alignment:  tw.CellAlignment{PerColumn: aligned},
		Padding:    tw.CellPadding{Global: tw.Padding{Right: gap, Overwrite: true}},
	}
	var drawn bytes.Buffer
	table := tablewriter.NewTable(&drawn,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Symbols:  tw.NewSymbols(tw.StyleLight),
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.Lines{ShowHeaderLine: tw.On}},
		})),
		tablewriter.WithHeaderConfig(cells), tablewriter.WithRowConfig(cells), tablewriter.WithHeaderAutoFormat(tw.Off))
	table.Header(header)
	for _, row := range s.Rows {
		if err := table.Append(lists.Map(row, words.Visible)); err != nil {
			return "", err
		}
	}
	err := table.Render()
	var b strings.Builder
	for line := range strings.Lines(drawn.String()) {
		b.WriteString(strings.TrimSuffix(strings.TrimRight(line, " \n"), strings.Repeat("─", len(gap))) + "\n")
	}
	return b.String(), err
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
