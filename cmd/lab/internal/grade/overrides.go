package grade

import (
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/rows"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// ReadOverrides reads a file of flags for single submissions, and tells each of the flags for one.
func ReadOverrides(path string, submissions []Submission, each func(name string, flags []string) error) error {
	t, err := rows.ReadTable(path, func(t rows.Table) bool {
		return t.Column("submission") >= 0 && t.Column("flags") >= 0
	})
	if err == nil && t.Header == nil {
		err = fmt.Errorf("%s: it needs the header submission,flags", path)
	}
	if err != nil {
		return err
	}
	// A spreadsheet or a word processor changes quotes and dashes, and marks what would be a formula.
	asTyped := strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "—", "--", "–", "--", "\u00a0", " ")
	seen := map[string]int{}
	for _, row := range t.Rows {
		name := row.Cells[t.Column("submission")]
		text := row.Cells[t.Column("flags")]
		if at := t.Column("flags"); at == len(t.Header)-1 { // the last cell may have commas, and no quotes around it
			text = strings.TrimRight(strings.Join(row.Cells[at:], string(t.Comma)), string(t.Comma))
		}
		if strings.HasPrefix(name, "# ") {
			continue
		}
		found := lookUp(submissions, name)
		flags, err := shellquote.Split(strings.TrimLeft(asTyped.Replace(text), "'="))
		switch names := lists.Map(submissions, func(s Submission) string { return s.Name }); {
		case len(found) == 0:
			err = words.Unknown("submission", name, names)
		case len(found) > 1:
			err = fmt.Errorf("%q could be %s or %s: give the name of the row", name, found[0].Name, found[1].Name)
		case seen[found[0].Name] > 0:
			err = fmt.Errorf("%s has flags on line %d too: put them all into one row", name, seen[found[0].Name])
		case err == nil:
			seen[found[0].Name], err = row.Line, each(found[0].Name, flags)
		}
		if err != nil {
			return row.Errorf(path, "%w", err)
		}
	}
	return nil
}

// overrideRow returns a row of such a file.
func overrideRow(name, flags string) string {
	return strings.Join(lists.Map([]string{sheet.CSVText(name), flags}, func(cell string) string {
		if strings.ContainsAny(cell, `,"`) {
			return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		return cell
	}), ",")
}
