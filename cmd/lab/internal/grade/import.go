package grade

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
)

// Import returns the file that the course site takes.
func (r *Roster) Import(b *Board, assignment string) []byte {
	marks := map[string]string{}
	scale := cmp.Or(r.maxGrade/b.Weights.Most(), 1)
	for _, row := range b.Submissions() {
		marks[row.Name] = fmt.Sprintf("%.2f", math.Floor(row.Points*scale*100+1e-6)/100)
	}
	var records [][]string
	if r.isCanvas {
		records = r.forCanvas(marks, assignment, b.Weights.Most())
	} else {
		records = r.forMoodle(marks)
	}
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(records) // a buffer takes everything
	return file.Bytes()
}

// forCanvas returns the students' columns, in the order that Canvas wants, and one for the marks. It leaves out the
// students without a mark: Canvas would take their empty cells as an order to erase the marks that they have.
func (r *Roster) forCanvas(marks map[string]string, assignment string, maxPoints float64) [][]string {
	header := lists.Where(
		[]string{
			"Student",
			"LastName",
			"FirstName",
			"ID",
			"SIS User ID",
			"SIS Login ID",
			"Integration ID",
			"Root Account",
			"Section",
		},
		func(name string) bool { return r.table.Column(name) >= 0 })
	possible := make([]string, len(header)+1)
	possible[0], possible[len(header)] = "Points Possible", fmt.Sprint(maxPoints)
	records := [][]string{append(slices.Clone(header), assignment), possible}
	for _, s := range r.students {
		if mark, ok := marks[s.submission]; ok {
			record := lists.Map(header, func(name string) string { return sheet.CSVText(r.cell(s.row, name)) })
			record[slices.Index(header, "ID")] = s.id
			records = append(records, append(record, mark))
		}
	}
	return records
}

// forMoodle returns the worksheet with the marks filled in. Moodle imports the teacher's comments too, so those must
// come back as they were. It does not import what students have written, which a spreadsheet must not take for
// formulas.
func (r *Roster) forMoodle(marks map[string]string) [][]string {
	t, header := r.table, slices.Clone(r.table.Header)
	for _, name := range []string{"Identifier", "Grade", "Last modified (grade)"} { // Moodle wants them spelt like this
		if at := t.Column(name); at >= 0 {
			header[at] = name
		}
	}
	records := [][]string{header}
	for _, s := range r.students {
		record := slices.Clone(s.row.Untrimmed[:len(header)])
		for _, name := range []string{"Full name", "Online text"} {
			if at := t.Column(name); at >= 0 {
				lines := strings.Split(record[at], "\n")
				lines[0] = sheet.CSVText(lines[0])
				record[at] = strings.Join(lines, "\n")
			}
		}
		record[t.Column("Identifier")] = "Participant " + s.id
		record[t.Column("Grade")] = cmp.Or(marks[s.submission], record[t.Column("Grade")])
		records = append(records, record)
	}
	return records
}
