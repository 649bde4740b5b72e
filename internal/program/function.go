package program

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/rows"
)

// An adapter makes a program of a function, and knows no puzzle. Its arguments are [Mark], the file, the
// function's name, and the names of the members that are wanted of any object in the result.
//
// Once the file is loaded, it prints a line with the mark alone. Then it reads lines of JSON such as
// [[3,"A"],"seed"], calls the function with the first list, and prints the mark and JSON such as ["value",[1,2]].
// In place of "value" it may say "misfit" if the function takes other arguments, "refusal" if it fails as its
// language does on purpose, or "error". What the function prints comes before that line, and it gets no input.
//
//go:embed adapters
var adapters embed.FS

// Mark begins an adapter's own lines.
const Mark = "@puzzlelab"

func adapter(name string) string {
	source, _ := adapters.ReadFile("adapters/" + name) // it is embedded
	return string(source)
}

// A Function is one in somebody's file.
type Function struct{ File, Name string }

// functionLanguage says how a language defines a function, where NAME stands for its name, and how it is run.
type functionLanguage struct {
	tool, definition string
	prepare          func(f Function, dir string) (Recipe, error)
	example          string // a function called ready, which returns "all ready"
}

func (f Function) language() functionLanguage {
	switch strings.ToLower(filepath.Ext(f.File)) {
	case ".js", ".mjs", ".cjs":
		return functionLanguage{
			tool: "node", definition: `(function\W*|class\s+|(const|let|var)\s+|exports\.)NAME\b`,
			example: `function ready() { return "all ready"; }`,
		}
	case ".go":
		return functionLanguage{
			tool: "go", definition: `func\s+NAME\s*\(`, prepare: Function.inGo,
			example: "package main\nfunc ready() string { return \"all ready\" }",
		}
	case ".java":
		return functionLanguage{
			tool: "javac", definition: `class\s+NAME\b|[\w>\]]\s+NAME\s*\([^;{]*\{`, prepare: Function.inJava,
			example: `class Ready { static String ready() { return "all ready"; } }`,
		}
	case ".py", ".pyw", "":
		python := "python3"
		if _, err := exec.LookPath(python); err != nil {
			python = "python" // its name on Windows
		}
		return functionLanguage{tool: python, definition: `(def|class)\s+NAME\b|(?m)^NAME\s*=`, example: `def ready(): return "all ready"`}
	}
	return functionLanguage{}
}

// Recipe returns one for the function's file, by which its language's tools can be tried.
func (f Function) Recipe() Recipe {
	all := languages()
	l := all[max(slices.IndexFunc(all, func(l Language) bool { return l.knows(f.File) }), 0)]
	r := l.recipe(project{output: "./unused"}, f.File)
	r.language, r.IsFunction = l, true
	return r
}

// tryAdapter writes its language's example as the function, and calls it.
func (f Function) tryAdapter(ctx context.Context, o Options) error {
	built := filepath.Join(o.Dir, "built")
	if err := errors.Join(writeAll(o.Dir, map[string]string{f.File: f.language().example}), os.Mkdir(built, 0o700)); err != nil {
		return err
	}
	command, _, err := f.Adapt(ctx, o, built, nil)
	if err != nil {
		return fmt.Errorf("a known function does not build: %w", err)
	}
	return expectReady(ctx, "function", command, o, `[[],"seed"]`+"\n")
}

// Tool returns the program that the function's language needs, or "" if the lab cannot call such a file.
func (f Function) Tool() string { return f.language().tool }

// IsDefined reports whether the file, which lies in a folder, is seen to define the function.
func (f Function) IsDefined(dir string) bool {
	definition := strings.ReplaceAll(f.language().definition, "NAME", regexp.QuoteMeta(f.Name))
	return definition != "" && regexp.MustCompile(definition).MatchString(StartOf(filepath.Join(dir, f.File)))
}

// Adapt returns the command that runs the function's adapter, and the files that it reads. What must be compiled
// is put into an empty folder.
func (f Function) Adapt(ctx context.Context, o Options, empty string, members []string) (command, reads []string, err error) {
	l, arguments := f.language(), slices.Concat([]string{Mark, f.File, f.Name}, members)
	if !filepath.IsAbs(f.File) {
		f.File = filepath.Join(o.Dir, f.File)
	}
	switch {
	case l.tool == "node":
		return append([]string{l.tool, "-e", adapter("adapter.js"), "--"}, arguments...), f.beside("*.js", "*.[cm]js"), nil
	case l.prepare == nil:
		packages := lists.Map(f.beside("*/__init__.py"), filepath.Dir)
		return append([]string{l.tool, "-B", "-c", adapter("adapter.py")}, arguments...), append(f.beside("*.py"), packages...), nil
	}
	for _, path := range f.beside("*" + filepath.Ext(f.File)) {
		o.Monitor.tell(path) // the lab reads these for the compiler
	}
	r, err := l.prepare(f, empty)
	if err == nil {
		o.Dir = empty
		err = r.Build(ctx, o)
	}
	return slices.Concat(r.Run, arguments), []string{empty}, err
}

// beside returns the files in the function's folder that match some patterns.
func (f Function) beside(patterns ...string) (paths []string) {
	dir, _ := filepath.Abs(filepath.Dir(f.File))
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(dir), pattern)
		paths = append(paths, lists.Map(names, func(name string) string { return filepath.Join(dir, name) })...)
	}
	return paths
}

// inGo compiles the file alone, or else with the others beside it that have no main function.
func (f Function) inGo(dir string) (Recipe, error) {
	hasMain, own := regexp.MustCompile(`(?m)^func main\(`), filepath.Base(f.File)
	files := map[string]string{
		"zz_lab_adapter.go": adapter("adapter.go.txt"), "zz_lab_function.go": "package main\nvar labFunction = " + f.Name + "\n",
	}
	if !hasMain.MatchString(StartOf(f.File)) {
		files["zz_lab_function.go"] += "func main() {}\n"
	}
	alone, others := []string{asArgument(own), "zz_lab_adapter.go", "zz_lab_function.go"}, []string(nil)
	for _, path := range f.beside("*.go") {
		name, source := filepath.Base(path), StartOf(path)
		if name != own && (hasMain.MatchString(source) || strings.HasSuffix(name, "_test.go")) {
			continue
		}
		if files[name] = regexp.MustCompile(`(?m)^(\x{FEFF})?package \w+`).ReplaceAllString(source, "package main"); name != own {
			others = append(others, asArgument(name))
		}
	}
	r := Recipe{Run: []string{filepath.Join(dir, "adapter")}}
	r.orBuild(slices.Concat(strings.Fields(goCompiler+" -o adapter"), alone))
	r.orBuild(slices.Concat(strings.Fields(goCompiler+" -o adapter"), others, alone))
	return r, writeAll(dir, files)
}

// inJava compiles the file with those beside it that it uses.
func (f Function) inJava(dir string) (Recipe, error) {
	source, _ := rows.Decode([]byte(StartOf(f.File))) // the compiler will say if nothing is left
	own := publicClass(source, stem(f.File)) + ".java"
	files := map[string]string{"LabAdapter.java": adapter("LabAdapter.java"), own: source}
	for _, path := range f.beside("*.java") {
		other := StartOf(path)
		folder := strings.ReplaceAll(packageOf(other), ".", string(filepath.Separator))
		files[filepath.Join("beside", folder, filepath.Base(path))] = other
	}
	r := Recipe{Run: append(strings.Fields(javaMachine), "-Xss64m", "-cp", filepath.Join(dir, "classes"), "LabAdapter")}
	r.orBuild(append(strings.Fields(javaCompiler), "classes", "-sourcepath", "beside", asArgument(own), "LabAdapter.java"))
	return r, writeAll(dir, files)
}

func writeAll(dir string, files map[string]string) (err error) {
	for name, text := range files {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700))
	}
	if err != nil {
		return fmt.Errorf("its files could not be copied: %w", err)
	}
	return nil
}
