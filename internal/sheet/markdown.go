package sheet

import (
	"io"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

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
				header = append(header, Escape(c.Name))
				rule = append(rule, c.aligned(":--", "--:"))
			}
			lines := []string{markdownRow(header), markdownRow(rule)}
			for _, row := range s.Rows {
				lines = append(lines, markdownRow(lists.Map(row, Escape)))
			}
			blocks = append(blocks, strings.Join(lines, "\n"))
		}
		for _, note := range s.Notes {
			first, rest, more := strings.Cut(note, "\n")
			blocks = append(blocks, Escape(first))
			if more {
				blocks = append(blocks, CodeBlock(rest))
			}
		}
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n\n")+"\n")
	return err
}

func markdownRow(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }

var (
	markup      = lazy.Regexp("[\\\\`*_\\[\\]|~$#]")
	blockMarker = lazy.Regexp(`^\s*([-+=]|\d+[.)])( |$)`)
)

// Escape makes one line of text mean only itself in Markdown.
func Escape(text string) string {
	text = markup().ReplaceAllString(words.Visible(text), `\$0`)
	text = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text)
	if at := blockMarker().FindStringSubmatchIndex(text); at != nil {
		text = text[:at[3]-1] + `\` + text[at[3]-1:]
	}
	return text
}

// CodeBlock returns lines of text as a block of Markdown that nothing in them can end.
func CodeBlock(text string) string {
	return "    " + strings.ReplaceAll(words.VisibleLines(text), "\n", "\n    ")
}
