package optimal

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

func smallGame() numberley.Rules { return numberley.Rules{Length: 3, High: 4} }

// resume solves the small game from a state folder, checks the tree, and returns
// the warnings and the bounds that the folder gave at the start.
func resume(t *testing.T, dir string) (warnings string, start Progress) {
	t.Helper()
	rules := smallGame()
	tree := solve(t, rules, Options{
		State: dir,
		Warn:  func(message string) { warnings += message + "\n" },
		Progress: func(p Progress) {
			if p.Done == 0 {
				start = p
			}
		},
	})
	if want := solve(t, rules, Options{}); !sameTree(rules, tree, want) {
		t.Error("the state changed the tree")
	}
	return warnings, start
}

func rewrite(t *testing.T, dir, suffix string, change func(*record)) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*"+suffix))
	for _, path := range paths {
		r, err := readRecord(path)
		if err != nil {
			t.Fatal(err)
		}
		change(&r)
		data, _ := json.Marshal(r)
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func remove(t *testing.T, dir, suffix string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*"+suffix))
	for _, path := range paths {
		if err := os.Remove(path); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAFinishedSearchLeavesNothingToSearch(t *testing.T) {
	dir := t.TempDir()
	resume(t, dir)
	if warnings, start := resume(t, dir); warnings != "" || start.Lower != start.Upper {
		t.Errorf("started from %+v with warnings %q", start, warnings)
	}
}

func TestTheJournalSavesWorkBelowAnUnfinishedSubproblem(t *testing.T) {
	rules, dir := numberley.Mastermind(), t.TempDir()
	want := solve(t, rules, Options{State: dir, Threads: 1})
	remove(t, dir, solvedSuffix)
	s := newSearch(t, rules, Options{State: dir, Threads: 1})
	fresh := newSearch(t, rules, Options{State: t.TempDir(), Threads: 1})
	for _, search := range []*Search{s, fresh} {
		if tree, err := search.Solve(t.Context()); err != nil || !sameTree(rules, tree, want) {
			t.Fatalf("another tree, or the error %v", err)
		}
	}
	found, added := s.Saved()
	if _, all := fresh.Saved(); found == 0 || added > all/4 {
		t.Errorf("with %d bounds in the journal it had to find %d of %d again", found, added, all)
	}
}

func TestAJournalThatCannotBeTrustedIsNamed(t *testing.T) {
	raised := func(r *record) { r.Bounds = strings.ReplaceAll(r.Bounds, "\n", "f\n") }
	for want, change := range map[string]func(*record){
		"checksum does not match": raised,
		"version 7 of the search": func(r *record) { raised(r); r.Search = 7; r.Checksum = r.checksum() },
		"not three numbers":       func(r *record) { r.Bounds = "1 2\n"; r.Checksum = r.checksum() },
	} {
		dir := t.TempDir()
		resume(t, dir)
		remove(t, dir, solvedSuffix)
		rewrite(t, dir, journalSuffix, change)
		if warnings, _ := resume(t, dir); !strings.Contains(warnings, want) || !strings.Contains(warnings, journalSuffix) {
			t.Errorf("warnings %q lack %q or the file", warnings, want)
		}
	}
}

func TestAShardTakesInWhatAnotherSavesMeanwhile(t *testing.T) {
	dir := t.TempDir()
	waiting := newSearch(t, smallGame(), Options{State: dir})
	resume(t, dir)
	waiting.journal.readOthers()
	cell := smallGame().Start().Split(numberley.NewCode(1, 0, 2))[1]
	if n := waiting.takeWorker(t.Context()).node(cell); n.bound.effort() < byOnePly {
		t.Errorf("it knows nothing of %s", cell.History)
	}
}

func TestTheJournalAndFoundTreesOfFormat1Open(t *testing.T) {
	for _, suffix := range []string{journalSuffix, foundSuffix} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS("testdata/state-1"+suffix)); err != nil {
			t.Fatal(err)
		}
		warnings, start := resume(t, dir)
		_, fresh := resume(t, t.TempDir())
		if warnings != "" || start == fresh {
			t.Errorf("%s: started from %+v with warnings %q", suffix, start, warnings)
		}
	}
}

func TestStateThatCannotBeTrustedIsNamed(t *testing.T) {
	for want, change := range map[string]func(*record){
		"checksum does not match": func(r *record) { r.Lower++ },
		"its games take":          func(r *record) { r.Lower--; r.Checksum = r.checksum() },
		"other rules":             func(r *record) { r.Game += "0"; r.Lower += 9; r.Checksum = r.checksum() },
		"newer":                   func(r *record) { r.Format++ },
		"upper bound at most": func(r *record) {
			r.Search = 0
			if r.Games == "" {
				r.Lower += 50 // as unsound pruning would claim
			}
			r.Checksum = r.checksum()
		},
	} {
		dir := t.TempDir()
		resume(t, dir)
		remove(t, dir, journalSuffix)
		rewrite(t, dir, solvedSuffix, change)
		warnings, start := resume(t, dir)
		if !strings.Contains(warnings, want) || !strings.Contains(warnings, dir) {
			t.Errorf("warnings %q lack %q or the file", warnings, want)
		}
		if start.Lower == start.Upper || (start.Upper != 0) != (want == "upper bound at most") {
			t.Errorf("%s: started from %+v", want, start)
		}
	}
}

func TestStateOfFormat1Opens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/state-1")); err != nil {
		t.Fatal(err)
	}
	if warnings, start := resume(t, dir); strings.Contains(warnings, "not used") || start.Upper == 0 {
		t.Errorf("started from %+v with warnings %q", start, warnings)
	}
}

func TestBoundsThatContradictAProvedTotalAreAnError(t *testing.T) {
	rules, dir := numberley.Mastermind(), t.TempDir()
	solve(t, rules, Options{State: dir, Proved: 5625})
	_, solveErr := newSearch(t, rules, Options{State: dir, Proved: 5621}).Solve(t.Context())
	_, improveErr := newSearch(t, rules, Options{State: dir, Proved: 5621}).Improve(t.Context(), time.Hour)
	for _, err := range []error{solveErr, improveErr} {
		if err == nil || !strings.Contains(err.Error(), "5621 is proved: the bounds in "+dir) {
			t.Error(err)
		}
	}
}
