package grade

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/labtest"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// entry is of a strategy on 100 instances whose least total is 400. With no total it has failed.
func entry(name string, kind results.Kind, passed, total, worst int64) results.Entry {
	e := results.Entry{Key: results.Key{Puzzle: "numberley", Workload: "w", Strategy: name}, Kind: kind, Instances: 100, Passed: &passed, Optimum: big.NewInt(400)}
	e.Status, e.Failure = results.Crashed, &results.Failure{Instance: "1234", Message: "=it ended\nmore"}
	if total > 0 {
		e.Status, e.Failure, e.Score = results.OK, nil, &results.Score{Solved: 100, Total: big.NewInt(total), Worst: big.NewInt(worst)}
	}
	return e
}

func TestRanksAndPoints(t *testing.T) {
	board := Rank(&results.Document{Results: []results.Entry{
		entry("none", results.Player, 0, 0, 0), entry("most", results.Player, 99, 0, 0), entry("longer", results.Player, 100, 600, 9),
		entry("a", results.Player, 100, 600, 8), entry("b", results.Player, 100, 600, 8), entry("near", results.Player, 100, 401, 9),
		entry("best", results.Player, 100, 400, 7), entry("entropy", results.Computed, 100, 410, 7),
	}}, UsualWeights(), nil)
	var got []string
	for _, r := range board.Rows {
		got = append(got, fmt.Sprint(r.Name, " ", r.Rank, " ", r.Points))
	}
	want := []string{"best 1 100", "near 2 99.92", "entropy 0 0", "a 3 90", "b 3 90", "longer 5 90", "most 6 69.3", "none 7 0"}
	if !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
	var book strings.Builder
	if err := board.WriteGradebook(&book); err != nil || strings.Contains(book.String(), "entropy") || !strings.Contains(book.String(), "most,6,99,100,crashed,,,,,69.30,1234,'=it ended,") {
		t.Error(err, book.String())
	}
	if feedback := new(Adviser).Feedback(t.Context(), board, board.Rows[6]); !strings.Contains(feedback, "on 1234:\n=it ended\nmore") || strings.Contains(feedback, "near") {
		t.Error(feedback)
	}
}

func TestEverySubmissionGetsItsOwnName(t *testing.T) {
	dir := labtest.Folder(t, map[string]string{"Ada.py": "", "ada.c": "", "ada.py": "", "entropy/a.py": "", "bo.x.py": "", ".git/x": "", "__MACOSX/x": ""})
	class, err := Open(dir, []string{"entropy"}, false)
	submissions := class.Submissions
	var got []string
	for _, s := range submissions {
		got = append(got, s.Name+" "+FileNames(submissions)[s.Name])
	}
	want := []string{"Ada Ada", "ada.c ada.c", "ada.py ada.py", "bo.x bo.x", "entropy-submission entropy-submission"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("%q, want %q: %v", got, want, err)
	}
	if names := FileNames([]Submission{{Name: "../x"}, {Name: "A"}, {Name: "a"}}); names["../x"] != "_x" || names["a"] != "a_2" {
		t.Error(names)
	}
}

func TestABrokenBuildIsTheStudentsAndAMissingToolIsNot(t *testing.T) {
	labtest.Need(t, "cc")
	class, _ := Open(labtest.Folder(t, map[string]string{"a.c": "int main(void) {}", "b.c": "int main( {", "c/d.c": "int main(void) {}"}), nil, false)
	submissions := class.Submissions
	builder := func() *Builder {
		return &Builder{Dir: t.TempDir(), Threads: 2, Progress: func(string, int64, int64) {}, TermsOf: func(Submission) Terms { return Terms{} }}
	}
	players, err := builder().Build(t.Context(), submissions)
	if err != nil || players[0][0].Broken != nil || players[2][0].Broken != nil || !strings.Contains(fmt.Sprint(players[1][0].Broken), "b.c:1:") {
		t.Errorf("%v: %+v", err, players)
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := builder().Build(t.Context(), submissions); err == nil || !strings.Contains(err.Error(), "needs cc") {
		t.Error(err)
	}
}

func TestASampleLeavesClosePlacesOpen(t *testing.T) {
	doc := new(results.Document)
	for _, total := range []int64{500, 520, 540, 700} {
		e, mean := entry(fmt.Sprint(total), results.Player, 100, total, 9), float64(total)/100
		e.Params.Sample, e.Interval = 100, &results.Interval{Low: mean - 0.2, High: mean + 0.2}
		doc.Results = append(doc.Results, e)
	}
	board := Rank(doc, UsualWeights(), nil)
	if got := lists.Map(board.Rows, board.places); !slices.Equal(got, []string{"1-2", "1-3", "2-3", ""}) || !strings.Contains(board.Sheet().Notes[0], "cannot tell apart") {
		t.Errorf("%q, %q", got, board.Sheet().Notes)
	}
}

func TestCanvasFilesGetTheirOwnNamesBack(t *testing.T) {
	class, err := Open(labtest.Folder(t, map[string]string{
		"s10_LATE_1_7_Game-2.java": "", "s2_2_8_part-1.py": "", "s2_2_9_part-2.py": "", "s2_2_text.html": "",
	}), nil, false)
	var got []string
	for _, s := range class.Submissions {
		files, _ := s.files()
		got = append(got, fmt.Sprint(s.Name, lists.Map(files, func(f file) string { return f.name })))
	}
	if want := "s2_2[part-2.py part-1.py s2_2_text.html] s10_1[Game.java]"; err != nil || strings.Join(got, " ") != want {
		t.Errorf("%q, want %s: %v", got, want, err)
	}
}
