package program

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// A Language knows some files by their extensions, and gives the recipes for them.
type Language struct {
	Command []string // if the user gave it

	extensions []string // none means any file
	main       string   // a pattern for a file that can be started; "" matches every file
	recipe     func(p project, main string) Recipe
	example    string // a program that prints "all ready"
}

func languages() []Language {
	const inC = `\bmain\s*\([^)]*\)\s*(try\s*)?\{`
	return []Language{
		{extensions: []string{".py"}, recipe: python, example: `print("all ready")`},
		{
			extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"}, main: inC, recipe: compiledC("c++ -std=gnu++20"),
			example: "#include <iostream>\nint main() { std::cout << \"all ready\"; }",
		},
		{extensions: []string{".c"}, main: inC, recipe: compiledC("cc"), example: "#include <stdio.h>\nint main() { puts(\"all ready\"); }"},
		{
			extensions: []string{".java"}, main: `\bvoid\s+main\s*\(`, recipe: java,
			example: `class Ready { public static void main(String[] a) { System.out.println("all ready"); } }`,
		},
		{extensions: []string{".js", ".mjs", ".cjs"}, recipe: interpreted("node", "{file}"), example: `console.log("all ready")`},
		{extensions: []string{".go"}, main: `(?m)^func\s+main\s*\(`, recipe: golang, example: "package main\nfunc main() { println(\"all ready\") }"},
		{extensions: []string{".rs"}, main: `\bfn\s+main\s*\(`, recipe: rust, example: `fn main() { println!("all ready"); }`},
	}
}

// executables stands for the files that need no language.
func executables() Language {
	return Language{
		extensions: []string{".executable"}, main: `^(#!|\x7fELF|.{3,4}\x07\x00\x00\x01|.{3,4}\x0c\x00\x00\x01)`, example: "#!/bin/sh\necho all ready",
		recipe: func(_ project, main string) Recipe { return Recipe{Run: []string{"./" + main}} },
	}
}

// ParseLanguage reads "[EXTENSION=]COMMAND". Without an extension the command is for
// whatever no other language knows.
func ParseLanguage(text string) (l Language, err error) {
	if m := regexp.MustCompile(`(?s)^\.?(\w+)=(.*)`).FindStringSubmatch(text); m != nil {
		l.extensions, text = []string{"." + m[1]}, m[2]
	}
	command, err := shellquote.Split(text)
	if err == nil && len(command) == 0 {
		err = errors.New("the command is empty")
	}
	l.Command, l.recipe = command, interpreted(command...)
	return l, err
}

// IsForSameFiles reports whether two languages have the same extensions.
func (l Language) IsForSameFiles(other Language) bool {
	return slices.Equal(l.extensions, other.extensions)
}

// IsWholeCommand reports whether the language is a command that names its own files, and is for any.
func (l Language) IsWholeCommand() bool {
	return l.extensions == nil && !strings.Contains(strings.Join(l.Command, " "), "{file}")
}

// knows reports whether a file is in the language. Letter case matters only in .C, which is C++.
func (l Language) knows(name string) bool {
	extension := filepath.Ext(name)
	return slices.Contains(l.extensions, extension) ||
		extension != ".C" && slices.Contains(l.extensions, strings.ToLower(extension))
}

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
			r.Run = []string{"python3", "-B", "-m", strings.ReplaceAll(filepath.ToSlash(strings.TrimSuffix(main, filepath.Ext(main))), "/", ".")}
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
				command = lists.AppendNew(lists.AppendNew(command, "-I./"+filepath.Dir(name)), "-I./"+filepath.Dir(filepath.Dir(name)))
			}
		}
		r := Recipe{Run: []string{p.output}}
		for _, others := range [][]string{p.others, lists.Where(p.others, func(name string) bool { return slices.Contains(headers, stem(name)) }), nil} {
			r.orBuild(slices.Concat(command, lists.Map(append([]string{main}, others...), asArgument), []string{"-lm"}))
		}
		return r
	}
}

const goCompiler = "go build -buildvcs=false"

// golang builds in the file's own folder, so that Go finds the module.
func golang(p project, main string) Recipe {
	dir := filepath.Dir(main)
	others := lists.Where(p.others, func(name string) bool { return filepath.Dir(name) == dir && !strings.HasSuffix(name, "_test.go") })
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
		manifest := StartOf(filepath.Join(p.dir, dir, "Cargo.toml"))
		for _, m := range regexp.MustCompile(`(?m)^\[(\w*)|^(edition|name)\s*=\s*"([\w-]+)"`).FindAllStringSubmatch(manifest, -1) {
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
			r.orBuild(slices.Concat(rustc, []string{"--crate-type", "lib", "--crate-name", name, "-o", built, asArgument(library)}),
				append(program, "--extern", name+"="+built))
		} else {
			r.orBuild(program)
		}
	}
	return r
}

// IsSource reports whether a file's name is that of source code in a language that the lab knows, or of a header.
func IsSource(name string) bool {
	return slices.Contains([]string{".h", ".hpp", ".ts"}, filepath.Ext(name)) ||
		slices.ContainsFunc(languages(), func(l Language) bool { return l.knows(name) })
}
