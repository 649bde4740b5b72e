// Package sheet writes a table with its title and notes as text or as Markdown.
// Whatever a cell holds stays text in both.
package sheet

import (
	"bytes"
	"io"
	"regexp"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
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
			b.WriteString(words.Visible(s.Title) + "\n")
		}
		if err := s.draw(&b); err != nil {
			return err
		}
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

func (s Sheet) draw(b *bytes.Buffer) error {
	if len(s.Rows) == 0 {
		return nil
	}
	header, aligned := make([]string, len(s.Columns)), make([]tw.Align, len(s.Columns))
	for i, c := range s.Columns {
		if header[i], aligned[i] = words.Visible(c.Name), tw.AlignRight; c.Text {
			aligned[i] = tw.AlignLeft
		}
	}
	cells := tw.CellConfig{
		Formatting: tw.CellFormatting{AutoFormat: tw.Off, AutoWrap: tw.WrapNone},
		Alignment:  tw.CellAlignment{PerColumn: aligned},
		Padding:    tw.CellPadding{Global: tw.Padding{Right: "  ", Overwrite: true}},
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
		if err := table.Append(apply(words.Visible, row)); err != nil {
			return err
		}
	}
	if err := table.Render(); err != nil {
		return err
	}
	for line := range strings.Lines(drawn.String()) {
		b.WriteString(strings.TrimSuffix(strings.TrimRight(line, " \n"), "──") + "\n")
	}
	return nil
}

// WriteMarkdown writes sheets as GitHub-flavoured Markdown.
func WriteMarkdown(w io.Writer, sheets ...Sheet) error {
	var blocks []string
	for _, s := range sheets {
		if s.Title != "" {
			blocks = append(blocks, "### "+Escape(s.Title))
		}
		if len(s.Rows) > 0 {
			var header, rule []string
			for _, c := range s.Columns {
				header, rule = append(header, Escape(c.Name)), append(rule, map[bool]string{true: ":--", false: "--:"}[c.Text])
			}
			lines := []string{markdownRow(header), markdownRow(rule)}
			for _, row := range s.Rows {
				lines = append(lines, markdownRow(apply(Escape, row)))
			}
			blocks = append(blocks, strings.Join(lines, "\n"))
		}
		for _, note := range s.Notes {
			first, rest, more := strings.Cut(note, "\n")
			if blocks = append(blocks, Escape(first)); more {
				blocks = append(blocks, CodeBlock(rest))
			}
		}
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n\n")+"\n")
	return err
}

func markdownRow(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }

var (
	markup      = regexp.MustCompile("[\\\\`*_\\[\\]|~$#]")
	blockMarker = regexp.MustCompile(`^\s*([-+=]|\d+[.)])( |$)`)
)

// Escape makes one line of text mean only itself in Markdown.
func Escape(text string) string {
	text = markup.ReplaceAllString(words.Visible(text), `\$0`)
	text = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text)
	if at := blockMarker.FindStringSubmatchIndex(text); at != nil {
		text = text[:at[3]-1] + `\` + text[at[3]-1:]
	}
	return text
}

// CodeBlock returns lines of text as a block of Markdown that nothing in them can end.
func CodeBlock(text string) string {
	return "    " + strings.ReplaceAll(words.VisibleLines(text), "\n", "\n    ")
}

func apply(f func(string) string, cells []string) []string {
	mapped := make([]string, len(cells))
	for i, cell := range cells {
		mapped[i] = f(cell)
	}
	return mapped
}
