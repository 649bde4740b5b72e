package sheet

import (
	"fmt"
	"io"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// WriteLaTeX writes each sheet as a tabular for the package booktabs. Its title and notes
// become comments, since a paper has captions of its own, but what a star means is printed too.
func WriteLaTeX(w io.Writer, sheets ...Sheet) error {
	var b strings.Builder
	comment := func(text string) {
		for line := range strings.Lines(words.VisibleLines(text)) {
			// ^^M would end the comment
			fmt.Fprintf(&b, "%% %s\n", strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "^^", "^ ^"))
		}
	}
	row := func(cells []string) { b.WriteString(strings.Join(lists.Map(cells, escapeLaTeX), " & ") + " \\\\\n") }
	for i, s := range sheets {
		if i > 0 {
			b.WriteString("\n")
		}
		comment(s.Title)
		if len(s.Rows) > 0 {
			alignments := lists.Map(s.Columns, func(c Column) string { return c.aligned("l", "r") })
			fmt.Fprintf(&b, "\\begin{tabular}{%s}\n\\toprule\n", strings.Join(alignments, ""))
			row(lists.Map(s.Columns, func(c Column) string { return c.Name }))
			b.WriteString("\\midrule\n")
			for _, cells := range s.Rows {
				row(cells)
			}
			b.WriteString("\\bottomrule\n")
			for _, note := range lists.Where(s.Notes, func(note string) bool { return strings.HasPrefix(note, "* ") }) {
				fmt.Fprintf(&b, "\\multicolumn{%d}{l}{\\rlap{\\footnotesize %s}} \\\\\n",
					len(s.Columns), escapeLaTeX(note))
			}
			b.WriteString("\\end{tabular}\n")
		}
		for _, note := range s.Notes {
			comment(note)
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// A bracket or a star at the start of a row would be taken for an argument of the line before.
var latexSpecials = strings.NewReplacer(
	`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "{", `\{`, "}", `\}`,
	"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	"[", "{[}", "]", "{]}", "*", "{*}", "--", "-{}-", "`", `\textasciigrave{}`, "µ", `\textmu{}`, "×", `\texttimes{}`,
	"…", `\dots{}`,
)

func escapeLaTeX(text string) string { return latexSpecials.Replace(words.Visible(text)) }
