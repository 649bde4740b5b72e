package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// sandbox returns a folder with what the docs' commands take from a checkout.
func sandbox(t *testing.T) string {
	t.Helper()
	needPython(t)
	dir := t.TempDir()
	for _, part := range []string{"scripts", "bench"} {
		if err := os.CopyFS(filepath.Join(dir, part), os.DirFS(filepath.Join(root(t), part))); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func shell(dir, line string) (string, error) {
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// steady strips from output what changes between runs: times, and the layout that follows from them.
func steady(text string) string {
	return strings.Join(strings.Fields(regexp.MustCompile(`[\d.]+(ns|µs|ms|s)\b\*?|─+`).ReplaceAllString(text, "")), " ")
}

// TestTheDocsCommands runs each "$ " line of the console blocks, in order. The output
// must have every line that is shown; a command with none shown must succeed.
func TestTheDocsCommands(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(root(t), "docs", "*.md"))
	ran := 0
	for _, page := range append(pages, filepath.Join(root(t), "README.md")) {
		text, _ := os.ReadFile(page)
		dir := sandbox(t)
		for _, block := range regexp.MustCompile("(?s)```console\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
			for _, step := range strings.Split("\n"+block[1], "\n$ ")[1:] {
				line, shown, _ := strings.Cut(strings.TrimSpace(step), "\n")
				output, err := shell(dir, line)
				if ran++; err != nil && shown == "" {
					t.Errorf("%s: %s: %v\n%s", filepath.Base(page), line, err, output)
				}
				for want := range strings.Lines(shown) {
					if want = steady(strings.Trim(want, "…\n")); !strings.Contains(steady(output), want) {
						t.Errorf("%s: %s does not print %q:\n%s", filepath.Base(page), line, want, output)
					}
				}
			}
		}
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)[)#]`).FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", filepath.Base(page), err)
			}
		}
	}
	if ran < 20 {
		t.Errorf("only %d commands were found", ran)
	}
}

func TestEveryCommandHasExamplesThatWork(t *testing.T) {
	dir := sandbox(t)
	if output, err := shell(dir, "puzzlelab run hanoi --disks 3 --out out"); err != nil {
		t.Fatal(output)
	}
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if cmd.Example == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Example) {
			if output, err := shell(dir, line); err != nil {
				t.Errorf("%s: %v\n%s", line, err, output)
			}
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(newLab(nil, nil, nil).rootCommand())
}

func TestAGuesserInAnotherModule(t *testing.T) {
	dir := t.TempDir()
	program, _ := os.ReadFile(filepath.Join(root(t), "docs", "example", "main.go"))
	if err := os.WriteFile(filepath.Join(dir, "main.go"), program, 0o666); err != nil {
		t.Fatal(err)
	}
	output, err := shell(dir, "go mod init example.com/mine && go work init . '"+root(t)+"' && go run . && ls out")
	if err != nil || !regexp.MustCompile(`(?s)cubes +2\d{4} +\+\d+.*index.html.*results.json`).MatchString(output) {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	const numberley = "strategies/numberley"
	// A package may import only from these, the first rule that fits applying.
	rules := [][]string{
		{"internal", "internal"},
		{"strategies/internal"},
		{numberley + "/internal", numberley + "/internal", numberley + "$"},
		{numberley + "/optimal", numberley + "/internal", numberley + "$", "internal"},
		{numberley + "/guessers", numberley, "strategies/internal"},
		{"strategies", "strategies/internal"},
		{"bench/results", "internal"},
		{"reports", "reports/internal", "bench/results", "internal"},
		{"bench", "bench", "strategies", "internal"},
		{"cmd", "bench", "reports", "strategies", "internal"},
		{"docs/example", "bench", "reports", "strategies"},
	}
	err := fs.WalkDir(os.DirFS(root(t)), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && strings.HasPrefix(d.Name(), ".") && path != "." {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root(t), path), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		rule := slices.IndexFunc(rules, func(rule []string) bool { return strings.HasPrefix(path, rule[0]+"/") })
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/puzzlelab/puzzlelab/")
			if ours && (rule < 0 || strings.HasSuffix(imported, "/plain") ||
				!slices.ContainsFunc(rules[rule][1:], func(allowed string) bool { return strings.HasPrefix(imported+"$", allowed) })) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
