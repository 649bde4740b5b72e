package grade

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// cells returns all that the tables can show of a row, by the names of the columns.
func (b *Board) cells(r *Row) map[string]string {
	cells := map[string]string{"submission": r.Name, "passed": fmt.Sprint(r.Passed), "instances": fmt.Sprint(r.Instances), "status": string(results.OK), "dialogue": r.Entries[0].Dialogue}
	cells["review"] = words.Visible(strings.Join(r.Review, "; "))
	if r.IsSubmission() {
		cells["rank"], cells["points"] = fmt.Sprint(r.Rank), fmt.Sprintf("%.2f", r.Points)
	} else {
		cells["status"] = "built in"
	}
	if e := r.Failed; e != nil {
		cells["status"], cells["message"] = string(e.Status), e.Reason
		if e.Failure != nil {
			cells["failed_on"], cells["message"] = e.Failure.Instance, headline(*e)
		}
		return cells
	}
	cells["total"], cells["worst"] = r.Total.String(), r.Worst.String()
	cells["mean"] = new(big.Rat).SetFrac(r.Total, big.NewInt(max(r.Solved, 1))).FloatString(4)
	if b.Optimum != nil {
		cells["excess"] = new(big.Int).Sub(r.Total, b.Optimum).String()
	}
	return cells
}

// headline returns a failure in one line. For a build that is the compiler's first error.
func headline(e results.Entry) string {
	lines := strings.Split(e.Failure.Message, "\n")
	line := lines[0]
	if e.Status == results.BuildFailed && len(lines) > 1 {
		line = lines[1+max(slices.IndexFunc(lines[1:], func(l string) bool { return strings.Contains(l, "error") }), 0)]
	}
	if e.GivenUp != "" {
		line += " (given up, since " + e.GivenUp + ")"
	}
	return words.Visible(line)
}

// Sheet returns the leaderboard.
func (b *Board) Sheet() sheet.Sheet {
	s := sheet.Sheet{Columns: sheet.Columns("rank", "places", "<submission", "passed", "total", "excess", "mean",
		"worst", "points", "<status")}
	for _, r := range b.Rows {
		cells := b.cells(r)
		s.Title = fmt.Sprintf("Leaderboard: %s on %s of %s", words.Count(len(b.Submissions()), "submission"), words.Count(r.Instances, "instance"), r.Entries[0].Puzzle)
		if cells["places"] = b.places(r); cells["places"] != "" {
			s.Notes = []string{"This sample cannot tell apart the places that are shown beside a rank. Leave out " +
				"--sample to settle them."}
		}
		if r.Failed != nil && r.Failed.GivenUp != "" {
			cells["status"] += ", given up"
		}
		if r.Review != nil {
			cells["status"] += ", review"
		}
		s.Add(lists.Map(s.Columns, func(c sheet.Column) string { return cells[c.Name] })...)
	}
	failed := lists.Where(b.Rows, func(r *Row) bool { return r.Failed != nil && r.Failed.Failure != nil })
	how := func(r *Row) string { return r.Failed.Failure.On() + ": " + headline(*r.Failed) }
	for _, alike := range lists.GroupBy(failed, how) {
		s.Notes = append(s.Notes, words.List(lists.Map(alike, func(r *Row) string { return words.Visible(r.Name) }))+" failed"+how(alike[0]))
	}
	for _, r := range lists.Where(b.Rows, func(r *Row) bool { return r.Review != nil }) {
		s.Notes = append(s.Notes, fmt.Sprintf("Review %s, as %s.", words.Visible(r.Name), b.cells(r)["review"]))
	}
	if b.Optimum != nil && len(b.Rows) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("The least possible total is %v.", b.Optimum))
	}
	s.Notes = append(s.Notes, PointsRule)
	if b.Incomplete {
		s.Notes = append(s.Notes, "Incomplete: the run was interrupted, and only the submissions that had finished are here.")
	}
	return s.WithoutEmptyColumns()
}

// WriteGradebook writes a CSV file with a row for each submission.
func (b *Board) WriteGradebook(w io.Writer) error {
	rows := [][]string{strings.Fields("submission rank passed instances status total mean worst excess points failed_on message dialogue review")}
	for _, r := range b.Submissions() {
		cells := b.cells(r)
		for _, text := range []string{"submission", "failed_on", "message", "dialogue", "review"} {
			cells[text] = sheet.CSVText(cells[text])
		}
		rows = append(rows, lists.Map(rows[0], func(column string) string { return cells[column] }))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// Gradescope returns what an autograder writes for the board's first submission.
func (b *Board) Gradescope(feedback string) any {
	type test struct {
		Name     string  `json:"name"`
		Score    float64 `json:"score"`
		MaxScore float64 `json:"max_score"`
		Output   string  `json:"output"`
	}
	type figure struct {
		Name  string `json:"name"`
		Value any    `json:"value"`
		Order string `json:"order,omitempty"`
	}
	r := b.Submissions()[0]
	cells, passing := b.cells(r), points(&Row{Passed: r.Passed, Instances: r.Instances, Failed: new(results.Entry)}, nil)
	quality, figures := "Only a solver that passes every instance is given these points.", []figure{{"passed", r.Passed, ""}}
	if r.Failed == nil {
		quality = fmt.Sprintf("The total is %v, and the best known is %v.", r.Total, cmp.Or(b.Best, r.Total))
		figures = []figure{{"total", r.Total, "asc"}, {"worst", r.Worst, "asc"}, figures[0]}
	}
	return struct {
		Score       float64  `json:"score"`
		Output      string   `json:"output"`
		Format      string   `json:"output_format"`
		TestFormat  string   `json:"test_output_format"`
		Tests       []test   `json:"tests"`
		Leaderboard []figure `json:"leaderboard"`
	}{r.Points, feedback, "text", "text", []test{
		{"Instances passed", passing, passingPoints, strings.TrimSpace(fmt.Sprintf("It passed %d of %d. %s", r.Passed, r.Instances, cells["message"]))},
		{"Closeness to the best total", math.Round(100*(r.Points-passing)) / 100, qualityPoints, quality},
	}, figures}
}
