package lab

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// sources returns the project's Go files, without the tests, by path.
func sources(t *testing.T) map[string][]byte {
	t.Helper()
	files, tree := map[string][]byte{}, os.DirFS(root(t))
	err := fs.WalkDir(tree, ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && (strings.HasPrefix(d.Name(), ".") && path != "." || d.Name() == "testdata") {
			return fs.SkipDir
		}
		if err == nil && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			files[path], err = fs.ReadFile(tree, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	// basics are the internal packages that import no other layer.
	const basics = "internal/(affinity|formula|growth|kernel|lazy|lists|outdir|paired|rows|sheet|wholefile|words)"
	// Beside those, a package may import only what the pattern matches, the first rule that fits applying.
	rules := [][2]string{
		{"internal/(outside|labtest)", "internal/process"},
		{"internal/steps", "strategies/.*"},
		{"internal", ""},
		{"strategies/numberley/(internal|optimal)", "strategies/numberley(/internal/.*)?"},
		{"strategies/numberley/guessers", "strategies/(numberley|internal).*"},
		{"strategies", "strategies/internal/.*"},
		{"bench/results", ""},
		{"bench/harness", "internal/(outside|process)|bench/results"},
		{"bench/gate", "internal/outside|bench(/results|/harness)?"},
		{"bench/internal/printed", ""},
		{"bench/internal/session", "internal/(outside|process)|bench/(results|harness|internal/printed)"},
		// A reader of a program's output can reach neither a referee nor a solver.
		{"bench/internal/numberley/talk", "internal/outside|strategies/numberley|bench/internal/printed"},
		{"bench/internal/[a-z]+/talk", "bench/internal/printed"},
		{"bench/internal/([a-z]+)", "internal/outside|bench/(results|harness|internal/(session|printed)|internal/$1/.*)|strategies/$1.*"},
		{"bench", "internal/outside|bench/.*|strategies/.*"},
		{"reports/internal", "internal/steps|bench/results|reports/internal/(view|chart)"},
		{"reports", "bench/results|reports/internal/.*"},
		{"cmd/lab", ".*"},
		{"cmd/puzzlelab", "bench|cmd/lab"},
		{"docs", "bench.*|reports|strategies/.*"},
	}
	for path, source := range sources(t) {
		file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		allowed := ""
		for _, rule := range slices.Backward(rules) {
			if pattern := regexp.MustCompile("^" + rule[0] + "/.*"); pattern.MatchString(path) {
				allowed = pattern.ReplaceAllString(path, rule[1])
			}
		}
		if !regexp.MustCompile("^strategies/[a-z]+/[^/]*$").MatchString(path) { // the rules are a library of their own
			allowed += "|" + basics
		}
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/puzzlelab/puzzlelab/")
			if ours && (strings.HasSuffix(imported, "/plain") || !regexp.MustCompile("^("+allowed+")$").MatchString(imported)) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
	}
}

func TestTheCoresNameNoPuzzle(t *testing.T) {
	t.Parallel()
	puzzle := regexp.MustCompile("(?i)numberley|hanoi|bucket")
	naming := map[string][]string{}
	for file, source := range sources(t) {
		if puzzle.Match(source) {
			naming[path.Dir(file)] = append(naming[path.Dir(file)], file)
		}
	}
	for dir, most := range map[string]int{"bench/harness": 0, "bench/internal/session": 0, "bench/gate": 1, "reports": 1, "reports/internal/view": 0} {
		if len(naming[dir]) > most {
			t.Errorf("%q name a puzzle, and at most %d may", naming[dir], most)
		}
	}
}
