package reports

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/sheet"
)

// writeMarkdown writes report.md, which shows the charts beside it.
func (r *report) writeMarkdown(b *bytes.Buffer) error {
	paragraphs := func(lines []string) {
		for _, line := range lines {
			fmt.Fprintf(b, "%s\n\n", sheet.Escape(line))
		}
	}
	b.WriteString("# puzzlelab report\n\n## In short\n\n")
	paragraphs(r.warnings())
	paragraphs(answersOf(r.sections).sentences())
	b.WriteString("## Results\n\n")
	for _, s := range r.sections {
		if err := sheet.WriteMarkdown(b, s.Tables(false)...); err != nil {
			return err
		}
		b.WriteString("\n")
		paragraphs([]string{strings.Join(s.Findings(), " ")})
		for _, f := range r.figures[s] {
			fmt.Fprintf(b, "![%s](%s.svg)\n\n", f.Title, f.File)
		}
		paragraphs(r.absences[s])
	}
	b.WriteString("## How to reproduce this\n\n")
	for _, o := range r.origins() {
		paragraphs([]string{o.Summary})
		if o.Command != "" {
			fmt.Fprintf(b, "%s\n\n", sheet.CodeBlock(o.Command))
		}
	}
	return nil
}
