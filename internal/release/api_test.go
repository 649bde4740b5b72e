// Package release holds the tests of the two promises: a program written against a
// release keeps working, and what a release stored still opens.
package release

import (
	"bytes"
	"errors"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

const module = "github.com/puzzlelab/puzzlelab"

var record = flag.String("record", "", "store the exported API as that of the release with this name")

// publicPackages returns the packages that another module can import.
func publicPackages(t *testing.T) (public []*types.Package) {
	t.Helper()
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName}, module+"/...")
	var paths []string
	for _, p := range all {
		if p.Name != "main" && !strings.Contains(p.PkgPath, "/internal/") {
			paths = append(paths, p.PkgPath)
		}
	}
	loaded, loadErr := packages.Load(&packages.Config{Mode: packages.NeedTypes | packages.NeedSyntax}, paths...)
	if err := errors.Join(err, loadErr); err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the packages do not load: %v", err)
	}
	for _, p := range loaded {
		public = append(public, p.Types)
	}
	return public
}

// moveBack makes each type that a release defined, and that is now an alias, look as
// if it were still defined there. Without that apidiff would call a type that got
// another name a break, and would not look inside one that kept its name.
func moveBack(released, current *types.Package) {
	for _, name := range released.Scope().Names() {
		before, _ := released.Scope().Lookup(name).(*types.TypeName)
		now, _ := current.Scope().Lookup(name).(*types.TypeName)
		if before == nil || now == nil || before.IsAlias() || !now.IsAlias() || !now.Exported() {
			continue
		}
		if moved, ok := types.Unalias(now.Type()).(*types.Named); ok {
			*moved.Obj() = *types.NewTypeName(token.NoPos, current, name, moved)
		}
	}
}

// breaks lists the changes that could stop a program from compiling.
func breaks(released, current []*types.Package) (messages []string) {
	for _, before := range released {
		if i := slices.IndexFunc(current, func(p *types.Package) bool { return p.Path() == before.Path() }); i >= 0 {
			moveBack(before, current[i])
		}
	}
	report := apidiff.ModuleChanges(&apidiff.Module{Path: module, Packages: released}, &apidiff.Module{Path: module, Packages: current})
	for _, change := range report.Changes {
		if !change.Compatible {
			messages = append(messages, change.Message)
		}
	}
	return messages
}

// A release is described by a folder with a file of Go's export data for each package.
func describe(t *testing.T, dir string) {
	t.Helper()
	for _, p := range publicPackages(t) {
		var b bytes.Buffer
		name := strings.ReplaceAll(strings.TrimPrefix(p.Path(), module+"/"), "/", ".")
		// The empty set of files keeps the places of the source out of the description.
		err := errors.Join(gcexportdata.Write(&b, token.NewFileSet(), p), os.MkdirAll(dir, 0o777))
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, name), b.Bytes(), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func readDescription(t *testing.T, dir string) (released []*types.Package) {
	t.Helper()
	files, _ := os.ReadDir(dir)
	imports := map[string]*types.Package{}
	for _, file := range files {
		data, _ := os.ReadFile(filepath.Join(dir, file.Name()))
		p, err := gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), imports, module+"/"+strings.ReplaceAll(file.Name(), ".", "/"))
		if err != nil {
			t.Fatalf("%s: %v", file.Name(), err)
		}
		released = append(released, p)
	}
	return released
}

func TestTheExportedAPIKeepsEveryRelease(t *testing.T) {
	t.Parallel()
	if *record != "" {
		describe(t, "testdata/api-"+*record)
	}
	dirs, _ := filepath.Glob("testdata/api-*")
	if len(dirs) == 0 {
		t.Fatal("no release is described")
	}
	for _, dir := range dirs {
		for _, message := range breaks(readDescription(t, dir), publicPackages(t)) {
			t.Errorf("since %s: %s", filepath.Base(dir), message)
		}
	}
}

type onlyImport struct{ *types.Package }

func (i onlyImport) Import(string) (*types.Package, error) { return i.Package, nil }

func TestAMovedTypeIsNoBreakButItsChangesAre(t *testing.T) {
	check := func(name, source string, imported *types.Package) *types.Package {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", "package "+name+";"+source, 0)
		if err != nil {
			t.Fatal(err)
		}
		p, err := (&types.Config{Importer: onlyImport{imported}}).Check(module+"/"+name, files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	for moved, want := range map[string]string{
		"type U struct{ A, B int }; func (U) M() {}": "",
		"type U struct{ B int }; func (U) M() {}":    "T.A: removed",
		"type U struct{ A int }":                     "T.M: removed",
		"type U struct{ A int }; func (U) M(int) {}": "T.M: changed",
	} {
		before := check("front", "type T struct{ A int }; func (T) M() {}; func F(T) {}", nil)
		now := check("front", `import "back"; type T = back.U; func F(T) {}`, check("back", moved, nil))
		if got := strings.Join(breaks([]*types.Package{before}, []*types.Package{now}), "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: the breaks are %q, want %q", moved, got, want)
		}
	}
}

// firstLineup gives the program only the strategies that its release had, so that a later one
// adds nothing to what it prints.
const firstLineup = `package main

import (
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench"
)

func firstLineup() bench.Lineup {
	l := bench.BuiltIn()
	return bench.Lineup{
		Numberley: only(l.Numberley, l.Names("numberley"), "first random minimax expected-size entropy most-parts lookahead optimal"),
		Hanoi:     only(l.Hanoi, l.Names("hanoi"), "recursive stack iterative binary blocks frame-stewart halves shortest largest-once bfs"),
		Buckets:   only(l.Buckets, l.Names("buckets"), "bfs simulation number-theory"),
	}
}

func only[S any](all []S, names []string, wanted string) (kept []S) {
	for name := range strings.FieldsSeq(wanted) {
		kept = append(kept, all[slices.Index(names, name)])
	}
	return kept
}
`

// The program and its output were made with the first release, and are never edited.
func TestAProgramOfTheFirstReleaseStillRuns(t *testing.T) {
	t.Parallel()
	root, _ := filepath.Abs("../..")
	dir := t.TempDir()
	source, err := os.ReadFile("testdata/program/main.go")
	source = bytes.Replace(source, []byte("bench.BuiltIn()"), []byte("firstLineup()"), 1)
	for name, data := range map[string][]byte{"main.go": source, "lineup.go": []byte(firstLineup)} {
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("sh", "-c", `go mod init example.com/old 2>/dev/null && go work init . "$0" && go run .`, root)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	got, err := cmd.Output()
	if want, _ := os.ReadFile("testdata/program/output.txt"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%v; it prints\n%s\nwant\n%s", err, got, want)
	}
}
