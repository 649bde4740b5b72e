package rows

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"slices"
	"strings"
	"testing"
)

// show writes each row as its line and its cells, as in "1:a/b".
func show(rows iter.Seq[Row]) string {
	var shown []string
	for row := range rows {
		text := fmt.Sprintf("%d:%s", row.Line, strings.Join(row.Cells, "/"))
		if row.Err != nil {
			text += " (" + row.Err.Error() + ")"
		}
		shown = append(shown, text)
	}
	return strings.Join(shown, " ")
}

func TestSplit(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"each line has its separator", "a,b\na;b\na\tb\na|b\na  b", "1:a/b 2:a/b 3:a/b 4:a/b 5:a/b"},
		{"a semicolon counts before a comma", "1,5;2,5", "1:1,5/2,5"},
		{"a tab in a note", "a,b\n1,x\ty;z", "1:a/b 2:1/x\ty;z"},
		{"decimal commas under a title", "a, b\n1,0\t2\n3,0\t4", "1:a/b 2:1,0/2 3:3,0/4"},
		{"a tab that indents", "\ta,b", "1:a/b"},
		{"only the last empty cells go", " a ,, b ,,", "1:a//b"},
		{"what is skipped keeps its line", "\n,,;\n# note\n```csv\n#\na", "6:a"},
		{"a spreadsheet's error is no comment", "#N/A,1", "1:#N/A/1"},
		{"a separator within quotes", `"a;b",c`, "1:a;b/c"},
		{"one quoted cell", `"a, b"`, "1:a, b"},
		{"leading zeros", `="0123",'0456`, "1:0123/0456"},
		{"full width", "１２，３", "1:12/3"},
		{"a mark within a cell", `5" jug,3`, "1:5” jug/3"},
		{"a quoted cell of two lines", "a,\"b\nc\"\nd", "1:a/b c 3:d"},
		{"an open quote spoils only its line", "a,\"b\nc,d", `1:a,"b (a quote is not closed) 2:c/d`},
		{"an open quote in a comment", "# a \"b\nc\",d", "2:c/d"},
		{"a line that is too long", strings.Repeat("x", longestLine+1),
			"1:" + strings.Repeat("x", 100) + " (the limit for a line is 1048576 bytes)"},
	} {
		if got := show(Split(c.text)); got != c.want {
			t.Errorf("%s: got %.200q, want %q", c.name, got, c.want)
		}
	}
}

func TestARowKeepsTheLinesThatItTookIn(t *testing.T) {
	for row := range Split("a,\"b\nc\"\nd") {
		if row.Continued != "c\"\n" {
			t.Errorf("got %q", row.Continued)
		}
		break
	}
}

func TestCommentsAreReadFromTheFirstLinesOnly(t *testing.T) {
	if got := show(Comments("1,2\n  # one,two\n#N/A\n# late", 3)); got != "2:one/two" {
		t.Error(got)
	}
}

func TestWhole(t *testing.T) {
	for cell, want := range map[string]string{
		"12.0": "12", "12,00": "12", "12.000": "12.000", "12.5": "12.5", ".0": ".0", "120": "120",
		"1.20E+01": "12", "7E+00": "7", "7E+01": "7E+01", "1,23E+02": "123", "3.000000000000000000e+00": "3", "1.2E+03": "1.2E+03", "1.25E+01": "1.25E+01",
		"1.000000000000000000e+18": "1.000000000000000000e+18",
	} {
		if got := Whole(cell); got != want {
			t.Errorf("Whole(%q) = %q, want %q", cell, got, want)
		}
	}
}

func TestAnErrorHasItsPlaceAndItsCause(t *testing.T) {
	err := Row{Line: 7}.Errorf("a.csv", "cell %d: %w", 2, fs.ErrInvalid)
	if err.Error() != "a.csv:7: cell 2: invalid argument" || !errors.Is(err, fs.ErrInvalid) {
		t.Error(err)
	}
}

func TestTitlesTakeThreeNotesAtMost(t *testing.T) {
	for text, last := range map[string]string{
		"a\nb\nc,d":     `f:3: taken as a title or header: "c d"`,
		"a\nb\nc\nd\ne": "f:3: this and 2 more lines are passed over too",
	} {
		var notes []string
		NoteTitles("f", slices.Collect(Split(text)), func(note string) { notes = append(notes, note) })
		if len(notes) != 3 || notes[2] != last {
			t.Errorf("%q: %q", text, notes)
		}
	}
}
