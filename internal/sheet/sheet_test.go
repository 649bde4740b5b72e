package sheet

import (
	"errors"
	"io"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

func TestEveryFormat(t *testing.T) {
	s := Sheet{Title: "A_1", Columns: Columns("<name", "total"), Notes: []string{"It failed:\nrun *"}}
	s.Add("a|b&\x1b", "7")
	s.Add("[c]")
	want := map[string]string{
		"table": `A_1
name      total
───────────────
a|b&\x1b      7
[c]
It failed:
  run *

Last.
`,
		"markdown": `### A\_1

| name | total |
| :-- | --: |
| a\|b&amp;\\x1b | 7 |
| \[c\] |  |

It failed:

    run *

Last.
`,
		"latex": `% A_1
\begin{tabular}{lr}
\toprule
name & total \\
\midrule
a\textbar{}b\&\textbackslash{}x1b & 7 \\
{[}c{]} &  \\
\bottomrule
\end{tabular}
% It failed:
% run *

% Last.
`,
	}
	for _, format := range Formats() {
		var b strings.Builder
		if err := Write(&b, format, s, Sheet{Notes: []string{"Last."}}); err != nil || b.String() != want[format] {
			t.Errorf("%s: %v\n%s", format, err, &b)
		}
		reader, writer := io.Pipe()
		_ = reader.Close()
		if err := Write(writer, format, s); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s, to a closed pipe: %v", format, err)
		}
	}
}

func TestNothingEndsALaTeXComment(t *testing.T) {
	var b strings.Builder
	if err := WriteLaTeX(&b, Sheet{Title: "a^^Mb\rc\nd"}); err != nil || b.String() != "% a^ ^Mb\\rc\n% d\n" {
		t.Errorf("%q, %v", &b, err)
	}
}

func TestTextStartsNoBlockOfMarkdown(t *testing.T) {
	for text, want := range map[string]string{
		"- a": `\- a`, "12. a": `12\. a`, "# a": `\# a`, "> a": "&gt; a", "a\nb": `a\\nb`, "-1": "-1", "1.5": "1.5",
	} {
		if got := Escape(text); got != want {
			t.Errorf("Escape(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTextStartsNoFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=A1": "'=A1", "  +1": "'  +1", "-x": "'-x", "@x": "'@x", "\t=A1": `\t=A1`, "a=b": "a=b", "": "",
	} {
		if got := CSVText(text); got != want {
			t.Errorf("CSVText(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestOnlyColumnsThatNoRowFillsAreDropped(t *testing.T) {
	got := Of([]int{0, 2}, []Field[int]{
		{Name: "n", Cell: strconv.Itoa},
		{Name: "nothing", Cell: func(int) string { return "" }},
		{Name: "stars", Text: true, Cell: func(n int) string { return strings.Repeat("*", n) }},
	}, "A note.").WithoutEmptyColumns()
	want := Sheet{Columns: Columns("n", "<stars"), Rows: [][]string{{"0", ""}, {"2", "**"}}, Notes: []string{"A note."}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%+v", got)
	}
}

func TestColumnsMoveCloserBeforeATableIsTooWide(t *testing.T) {
	for _, c := range []struct {
		cell, line int // their widths
		fits       bool
	}{{Width - 3, Width, true}, {Width - 2, Width, true}, {Width - 1, Width + 1, false}} {
		s := Sheet{Columns: Columns("<a", "b"), Rows: [][]string{{strings.Repeat("é", c.cell), "1"}}}
		var b strings.Builder
		if err := WriteText(&b, s); err != nil {
			t.Fatal(err)
		}
		if header, _, _ := strings.Cut(b.String(), "\n"); len(header) != c.line || s.Fits() != c.fits {
			t.Errorf("with a cell of %d, Fits is %v for\n%s", c.cell, s.Fits(), &b)
		}
	}
}

func TestWrapCountsCharactersAndBreaksNoWord(t *testing.T) {
	word := strings.Repeat("é", Width-2)
	for line, want := range map[string]string{
		word + " a":   word + " a",
		word + " a b": word + " a\n  b",
		word + word:   word + word,
	} {
		if got := Wrap(line); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
