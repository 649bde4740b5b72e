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
	b.WriteString("# puzzlelab report\n\n## Findings\n\n")
	paragraphs(r.warnings())
	for _, s := range r.sections {
		fmt.Fprintf(b, "**%s.** %s\n\n", sheet.Escape(s.title()), sheet.Escape(strings.Join(s.findings(), " ")))
	}
	b.WriteString("## Results\n\n")
	for _, s := range r.sections {
		if err := sheet.WriteMarkdown(b, s.sheets(false)...); err != nil {
			return err
		}
		b.WriteString("\n")
		for _, f := range r.figures[s] {
			if f.missing == "" {
				fmt.Fprintf(b, "![%s](%s.svg)\n\n", f.Title, f.file)
			}
		}
		paragraphs(r.absences(s))
	}
	b.WriteString("## How to reproduce this\n\n")
	for _, o := range r.origins() {
		if paragraphs([]string{o.Summary}); o.Command != "" {
			fmt.Fprintf(b, "%s\n\n", sheet.CodeBlock(o.Command))
		}
	}
	return nil
}
