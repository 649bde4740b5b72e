package optimal

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
	if want := solve(t, rules, Options{}); !bytes.Equal(tree.AppendGames(nil, rules.Secrets()), want.AppendGames(nil, rules.Secrets())) {
		t.Error("the state changed the tree")
	}
	return warnings, start
}

func rewrite(t *testing.T, dir string, change func(*record)) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*.json"))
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

func TestSharesLeaveNothingToSearch(t *testing.T) {
	dir := t.TempDir()
	for index := 1; index <= 3; index++ {
		if n, err := newSearch(t, smallGame(), Options{State: dir}).SolveShare(t.Context(), index, 3); n == 0 || err != nil {
			t.Fatalf("share %d: %d subproblems, %v", index, n, err)
		}
	}
	if warnings, start := resume(t, dir); warnings != "" || start.Lower != start.Upper {
		t.Errorf("started from %+v with warnings %q", start, warnings)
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
		rewrite(t, dir, change)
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
