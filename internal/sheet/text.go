package sheet

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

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
			lines := strings.Split(words.VisibleLines(note), "\n")
			lines[0] = Wrap(lines[0]) // the rest are commands and tracebacks, which must not be broken up
			b.WriteString(strings.Join(lines, "\n  ") + "\n")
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
	header := make([]string, len(s.Columns))
	aligned := make([]tw.Align, len(s.Columns))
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
