package grade

import (
	"encoding/csv"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/labtest"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// imported returns the roster and the file to import, for a download whose n-th submission gets 7n points.
func imported(t *testing.T, roster string, names ...string) (r *Roster, records [][]string, err error) {
	t.Helper()
	files := map[string]string{}
	for _, name := range names {
		files[name] = ""
	}
	class, err := Open(labtest.Folder(t, files), nil, false)
	if err != nil {
		t.Fatal(err)
	}
	doc := new(results.Document)
	for i, s := range class.Submissions {
		doc.Results = append(doc.Results, entry(s.Name, results.Player, int64(10*i+10), 0, 0))
	}
	if r, err = ReadRoster(filepath.Join(labtest.Folder(t, map[string]string{"r.csv": roster}), "r.csv"), class.Submissions); err != nil {
		return nil, nil, err
	}
	records, err = csv.NewReader(strings.NewReader(string(r.Import(Rank(doc, UsualWeights(), nil), "hw")))).ReadAll()
	return r, records, err
}

func TestEachMemberGetsTheMarkOfTheirOwnGroup(t *testing.T) {
	const file = "_assignsubmission_file/main.py"
	worksheet := func(groups ...string) string {
		text := "Identifier,Full name,Group,Grade\n"
		for i, group := range groups {
			text += fmt.Sprintf("Participant %d,Pupil %c,%s,\n", 11+i, 'A'+i, group)
		}
		return text
	}
	for name, c := range map[string]struct {
		roster string
		files  []string
		want   string
	}{
		"a group's number is a participant's": {
			worksheet("Blue", "Team Red", "Team Red", "Green"), []string{"Blue_12" + file, "Team Red_11" + file}, "[7.00 14.00 14.00 ]",
		},
		"names that Moodle changes, and the default group": {
			worksheet("R&D: a_b", "Default group", "Zoë", "Default group"),
			[]string{"Default group" + file, "Ramp;D a b_12" + file, "Zoe\u0308_11_assignsubmission_file_main.py"}, "[14.00 7.00 21.00 7.00]",
		},
		"names that differ only in a sign": {worksheet("C++", "C#", "C"), []string{"C#_13" + file, "C++_12" + file}, "[14.00 7.00 ]"},
		"one name begins another":          {worksheet("Team", "Blue"), []string{"Blue_5" + file, "Team-B_11" + file}, "[ 7.00]"},
		"a copy for each member":           {worksheet("Red", "Red", "Blue"), []string{"Red-Pupil A_11" + file, "Red-Pupil B_12" + file}, "[7.00 14.00 ]"},
		"plain folders":                    {worksheet("Red", "Blue", "Red"), []string{"Red/main.py", "pupil b.py"}, "[7.00 14.00 7.00]"},
		"two groups of one name":           {worksheet("Red", "Red"), []string{"Red_1" + file, "Red_2" + file}, "both Red_1 and Red_2"},
		"two names for one folder":         {worksheet("A/B", "AB"), []string{"AB_1" + file}, "could also be that of line 2"},
		"the column has been deleted":      {"Identifier,Full name,Grade\nParticipant 11,Pupil A,\n", []string{"Team Red_11" + file}, "needs its column Group"},
		"two students' numbers are swapped": {
			"Identifier,Full name,Grade\nParticipant 1,Ada,\nParticipant 2,Cy,\nParticipant 3,Bo,\n",
			[]string{"Ada_1" + file, "Bo_2" + file, "Cy_3" + file}, "another student's name",
		},
		"no groups": {"Identifier,Full name,Grade\nParticipant 11,Pupil A,\n", []string{"A Pupil_11" + file}, "[7.00]"},
	} {
		_, records, err := imported(t, c.roster, c.files...)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(lists.Map(records[1:], func(record []string) string { return record[len(record)-1] }))
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestCanvasIsNeverToldToEraseAMark(t *testing.T) {
	const roster = "Student,ID,Section\nA,1,s\nB,2,s\nC,3,s\n"
	for files, want := range map[string]string{
		"teamred_2_9001_main.py": "[[B 2 s 7.00]]", "a_1_9001_a.py b_2_9002_b.py": "[[A 1 s 7.00] [B 2 s 14.00]]",
	} {
		r, records, err := imported(t, roster, strings.Fields(files)...)
		if err != nil || fmt.Sprint(records[2:]) != want || !strings.Contains(fmt.Sprint(r.Notes), "gives that member's mark to the whole group") {
			t.Errorf("%s: %v %v, want %s", files, records, err, want)
		}
	}
}

func TestAnAnonymousDownloadHasARowForEachStudent(t *testing.T) {
	names := []string{
		"anon_Qw7pL_9002_main.py", "anon_Qw7pL_9003_rules.py", "LATE_anon_qw7pl_9004_main-1.py", "LATE_anon_qw7pl_text.html", "anon_12345_9005_main.py",
	}
	files := map[string]string{}
	for _, name := range names {
		files[name] = ""
	}
	class, _ := Open(labtest.Folder(t, files), nil, false)
	got := lists.Map(class.Submissions, func(s Submission) string {
		files, _ := s.files()
		return fmt.Sprint(s.Name, lists.Map(files, func(f file) string { return f.name }))
	})
	if want := "[anon_12345[main.py] anon_Qw7pL[rules.py main.py] anon_qw7pl[main.py LATE_anon_qw7pl_text.html]]"; fmt.Sprint(got) != want {
		t.Errorf("%v, want %s", got, want)
	}
	if _, _, err := imported(t, "Student,ID,Section\nA,12345,s\n", names...); !strings.Contains(fmt.Sprint(err), "is anonymous") {
		t.Errorf("the student 12345 may not get the mark of anon_12345: %v", err)
	}
}

func TestTheTeachersCellsComeBackUnchanged(t *testing.T) {
	for _, comment := range []string{"- see line 3", "=2+2 is four", "+1", "  indented\n\tand a tab\n", "@ada: \"good\""} {
		roster := "Identifier,Full name,Online text,Grade,Feedback comments\nParticipant 7,=Ada,=cmd,,\"" + strings.ReplaceAll(comment, `"`, `""`) + "\"\n"
		_, records, err := imported(t, roster, "=Ada_7_assignsubmission_file/a.py")
		if want := []string{"Participant 7", "'=Ada", "'=cmd", "7.00", comment}; err != nil || fmt.Sprintf("%q", records[1]) != fmt.Sprintf("%q", want) {
			t.Errorf("%q, want %q: %v", records, want, err)
		}
	}
}

func TestAWorksheetThatTakesNoPointsIsRefused(t *testing.T) {
	for roster, want := range map[string]string{
		"Identifier,Grade,Scale\nParticipant 7,,\"Poor\nGood\"\n": "graded on a scale",
		"scale;Identifier;Grade\n1;Participant 7;\n":              "graded on a scale",
		"Identifier,Grade,Maximum Grade\nParticipant 7,,0.00\n":   "no number above 0",
	} {
		if _, _, err := imported(t, roster, "Ada_7_assignsubmission_file/a.py"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", roster, err)
		}
	}
}

func TestAPlainFolderIsNotTakenForCanvas(t *testing.T) {
	for _, names := range [][2]string{{"hw_3_1001_main.py", "hw_3_1002_main.py"}, {"2026_10_01_ada.py", "2026_10_02_bo.py"}} {
		if class, _ := Open(labtest.Folder(t, map[string]string{names[0]: "", names[1]: ""}), nil, false); len(class.Submissions) != 2 {
			t.Errorf("%v are %+v", names, class.Submissions)
		}
	}
}
