package grade

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/rows"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Roster is Canvas's gradebook or Moodle's grading worksheet, matched with the submissions.
type Roster struct {
	table    rows.Table
	isCanvas bool
	most     float64        // Moodle's Maximum Grade, or 0
	handedIn map[int]string // the submission of each student that has one, by line

	// Notes name the students without a submission, and the submissions without a student.
	Notes []string
}

func isCanvas(t rows.Table) bool {
	return t.Column("Student", "LastName") >= 0 && t.Column("ID") >= 0 && t.Column("Section") >= 0
}

func isMoodle(t rows.Table) bool { return t.Column("Identifier") >= 0 && t.Column("Grade") >= 0 }

// ReadRoster reads a roster. A download's submissions are matched by their numbers, and others by their names.
func ReadRoster(path string, submissions []Submission) (*Roster, error) {
	t, err := rows.ReadTable(path, func(t rows.Table) bool { return isCanvas(t) || isMoodle(t) })
	if err == nil && t.Header == nil {
		err = fmt.Errorf("%s is neither Canvas's gradebook, with the columns Student, ID and Section, nor Moodle's "+
			"grading worksheet in English, with Identifier and Grade", path)
	}
	if err != nil {
		return nil, err
	}
	r := &Roster{table: t, isCanvas: isCanvas(t), handedIn: map[int]string{}}
	r.table.Rows = nil
	lines, claimed := map[string]int{}, map[string]int{}
	var absent []string
	for _, row := range t.Rows {
		cell := func(names ...string) string {
			if at := t.Column(names...); at >= 0 {
				return row.Cells[at]
			}
			return ""
		}
		name, written := cell("Student", "Full name", "LastName"), cell(map[bool]string{true: "ID", false: "Identifier"}[r.isCanvas])
		id := rows.Whole(strings.Trim(strings.TrimPrefix(written, "Participant"), ` '="`+"\u00a0"))
		switch _, err := strconv.ParseUint(id, 10, 64); {
		case written == "" && (r.isCanvas || name == ""):
			continue // the points possible, or how marks are posted
		case err != nil:
			return nil, row.Errorf(path, "%.40q is not a student's number; if a spreadsheet has changed it, export the file again", written)
		case lines[id] > 0:
			return nil, row.Errorf(path, "the student %s is on line %d too", id, lines[id])
		}
		if lines[id] = row.Line; r.isCanvas {
			row.Cells[t.Column("ID")] = id
		} else if row.Cells[t.Column("Identifier")] = "Participant " + id; t.Column("Maximum Grade") >= 0 {
			most, err := strconv.ParseFloat(strings.ReplaceAll(strings.Trim(cell("Maximum Grade"), `'="`), ",", "."), 64)
			if err != nil || !(most > 0 && most < 1e9) || r.most != 0 && most != r.most {
				return nil, row.Errorf(path, "the Maximum Grade %.40q is no number above 0, or not that of the rows before", cell("Maximum Grade"))
			}
			r.most = most
		}
		r.table.Rows = append(r.table.Rows, row)
		found := lists.Where(submissions, func(s Submission) bool { return s.ID == id })
		last, first, _ := strings.Cut(name, ",")
		for _, other := range []string{id, name, first + last, cell("SIS Login ID"), strings.Split(cell("Email address"), "@")[0]} {
			if len(found) == 0 {
				found = lookUp(lists.Where(submissions, func(s Submission) bool { return s.ID == "" }), other)
			}
		}
		if len(found) != 1 {
			absent = append(absent, fmt.Sprintf("%s (%s)", name, id))
			continue
		}
		if line := claimed[found[0].Name]; line > 0 {
			return nil, row.Errorf(path, "the submission %s could also be that of line %d: name it by the student's number", found[0].Name, line)
		}
		r.handedIn[row.Line], claimed[found[0].Name] = found[0].Name, row.Line
	}
	if len(claimed) == 0 {
		return nil, fmt.Errorf("%s has none of the students that have handed something in: check that it is of the same course and assignment", path)
	}
	strangers := lists.Where(submissions, func(s Submission) bool { return claimed[s.Name] == 0 })
	if len(absent) > 0 {
		r.Notes = append(r.Notes, "These students have no submission, and get no mark: "+words.Visible(strings.Join(absent, "; "))+".")
	}
	if len(strangers) > 0 {
		names := lists.Map(strangers, func(s Submission) string { return s.Name })
		r.Notes = append(r.Notes, "These submissions have no student in the roster, and are not in the file to import: "+
			words.Visible(strings.Join(names, "; "))+".")
	}
	return r, nil
}

// Import returns the file that the course site takes.
func (r *Roster) Import(b *Board, assignment string) []byte {
	// Canvas wants the columns of the student in this order, and Moodle wants its own spelt like this.
	t, header := r.table, slices.Clone(r.table.Header)
	for _, name := range []string{"Identifier", "Grade", "Last modified (grade)"} {
		if at := t.Column(name); at >= 0 {
			header[at] = name
		}
	}
	if r.isCanvas {
		header = lists.Where([]string{"Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"},
			func(name string) bool { return t.Column(name) >= 0 })
	}
	records, at := [][]string{header}, t.Column("Grade")
	if r.isCanvas {
		possible := slices.Concat([]string{"Points Possible"}, make([]string, len(header)-1), []string{fmt.Sprint(b.Weights.Most())})
		records, at = [][]string{append(header, assignment), possible}, len(header)
	}
	for _, row := range t.Rows {
		record := make([]string, len(records[0]))
		for i, name := range header {
			lines := strings.Split(row.Cells[t.Column(name)], "\n")      // a comment may have several
			if record[i] = strings.Join(lines, "\n"); record[i] != "-" { // Moodle's sign for no date
				record[i] = strings.Join(append([]string{sheet.CSVText(lines[0])}, lines[1:]...), "\n")
			}
		}
		if i := slices.IndexFunc(b.Rows, func(marked *Row) bool { return marked.Name == r.handedIn[row.Line] }); i >= 0 {
			scale := cmp.Or(r.most/b.Weights.Most(), 1)
			record[at] = fmt.Sprintf("%.2f", math.Floor(b.Rows[i].Points*scale*100+1e-6)/100)
		}
		records = append(records, record)
	}
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(records) // a buffer takes everything
	return file.Bytes()
}
