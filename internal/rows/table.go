package rows

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// A Table is a CSV file whose cells are text of any kind, under a header.
type Table struct {
	Header []string
	Rows   []Row // each with at least a cell for each column
	Comma  rune
}

// Column returns the place of the first column that has one of some names, or -1.
func (t Table) Column(names ...string) int {
	return slices.IndexFunc(t.Header, func(cell string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(cell, name) })
	})
}

// ReadTable reads a table from its header on, which is the first row that passes a test. It skips empty rows and
// a header that comes again. Without such a row the Header is nil.
func ReadTable(path string, isHeader func(Table) bool) (t Table, err error) {
	text, err := ReadText(path)
	for _, comma := range ",;\t" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma = comma
		reader.FieldsPerRecord = -1
		reader.LazyQuotes = true
		reader.TrimLeadingSpace = comma != '\t'
		for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
			untrimmed := cells
			cells = lists.Map(cells, func(cell string) string { return strings.TrimFunc(cell, isBlank) })
			line, _ := reader.FieldPos(0)
			switch candidate := (Table{Header: cells, Comma: comma}); {
			case t.Header == nil && isHeader(candidate):
				for t = candidate; t.Header[len(t.Header)-1] == ""; {
					t.Header = t.Header[:len(t.Header)-1]
				}
			case t.Header == nil, strings.Join(cells, "") == "", isHeader(candidate),
				strings.HasPrefix(cells[0], "```"):
			case len(cells) < len(t.Header) && strings.Contains(cells[len(cells)-1], "\n"):
				return t, fmt.Errorf("%s:%d: a quote is not closed", path, line)
			default:
				missing := make([]string, max(len(t.Header)-len(cells), 0))
				t.Rows = append(t.Rows, Row{
					Line:      line,
					Cells:     append(cells, missing...),
					Untrimmed: append(untrimmed, missing...),
				})
			}
		}
		if t.Header != nil {
			break
		}
	}
	return t, err
}
