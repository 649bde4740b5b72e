package process

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// This file says how a program in each language is built and run.

// interpreted returns the recipe that runs a command, with {file} standing for the main file.
func interpreted(command ...string) func(project, string) Recipe {
	return func(_ project, main string) Recipe {
		return Recipe{Run: lists.Map(command, strings.NewReplacer("{file}", asArgument(main)).Replace)}
	}
}

// asArgument keeps a file's name from being taken for an option.
func asArgument(name string) string {
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") {
		return "./" + name
	}
	return name
}

// python lets a file import from all the folders above it, as an editor does.
func python(p project, main string) Recipe {
	r := Recipe{Run: []string{"python3", "-B", asArgument(main)}}
	if filepath.Dir(main) != "." {
		r.PythonPath = foldersAbove(main)
		if p.has(main, `(?m)^from \.`) {
			r.Run = []string{
				"python3",
				"-B",
				"-m",
				strings.ReplaceAll(filepath.ToSlash(strings.TrimSuffix(main, filepath.Ext(main))), "/", "."),
			}
		}
	}
	return r
}

// compiledC links a file with all those that have no main function. If that fails, as it does beside unit tests,
// it takes those that have a header, and then none.
func compiledC(compiler string) func(project, string) Recipe {
	return func(p project, main string) Recipe {
		command := append(strings.Fields(compiler+" -O2 -pthread -DONLINE_JUDGE -o"), p.output)
		var headers []string
		for _, name := range p.files {
			if strings.HasPrefix(filepath.Ext(name), ".h") {
				headers = append(headers, stem(name))
				command = lists.AppendNew(lists.AppendNew(command, "-I./"+filepath.Dir(name)),
					"-I./"+filepath.Dir(filepath.Dir(name)))
			}
		}
		r := Recipe{Run: []string{p.output}}
		withHeaders := lists.Where(p.others, func(name string) bool { return slices.Contains(headers, stem(name)) })
		for _, others := range [][]string{p.others, withHeaders, nil} {
			r.orBuild(slices.Concat(command, lists.Map(append([]string{main}, others...), asArgument), []string{"-lm"}))
		}
		return r
	}
}

const goCompiler = "go build -buildvcs=false"

// golang builds in the file's own folder, so that Go finds the module.
func golang(p project, main string) Recipe {
	dir := filepath.Dir(main)
	others := lists.Where(p.others, func(name string) bool {
		return filepath.Dir(name) == dir && !strings.HasSuffix(name, "_test.go")
	})
	command := append(strings.Fields(goCompiler), "-o", filepath.Join(p.dir, p.output))
	if dir != "." {
		command = slices.Insert(command, 2, "-C", dir)
	}
	r := Recipe{Run: []string{p.output}}
	for _, files := range [][]string{append(others, main), {main}} {
		r.orBuild(slices.Concat(command, lists.Map(lists.Map(files, filepath.Base), asArgument)))
	}
	return r
}

// rust does what Cargo would for a package without dependencies: it builds the library, and then the program.
func rust(p project, main string) Recipe {
	edition, name, library := "2021", "submission", ""
	for _, dir := range foldersAbove(main) {
		manifest := ReadHead(filepath.Join(p.dir, dir, "Cargo.toml"))
		setting := regexp.MustCompile(`(?m)^\[(\w*)|^(edition|name)\s*=\s*"([\w-]+)"`)
		for _, m := range setting.FindAllStringSubmatch(manifest, -1) {
			if m[2] == "edition" {
				edition = m[3]
			} else if m[2] == "name" && (name == "submission" || strings.Contains(manifest, "[lib]\n"+m[0])) {
				name = strings.ReplaceAll(m[3], "-", "_")
			}
		}
		if path := filepath.Join(dir, "src", "lib.rs"); manifest != "" && slices.Contains(p.files, path) {
			library = path
		}
	}
	r := Recipe{Run: []string{p.output}}
	for _, edition := range []string{edition, "2021"} { // an older compiler does not know the latest
		rustc := []string{"rustc", "-O", "--edition", edition}
		program := slices.Concat(rustc, []string{"--crate-name", "submitted_program", "-o", p.output, asArgument(main)})
		if built := "lib" + name + ".rlib"; library != "" {
			r.orBuild(
				slices.Concat(rustc, []string{
					"--crate-type", "lib", "--crate-name", name, "-o", built, asArgument(library),
				}),
				append(program, "--extern", name+"="+built))
		} else {
			r.orBuild(program)
		}
	}
	return r
}
