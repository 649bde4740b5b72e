package program

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// A Language knows some files by their extensions, and gives the recipe for them.
type Language struct {
	Command []string // if the user gave it

	extensions []string // none means any file
	recipe     func(dir string, sources []string) (Recipe, error)
}

func languages() []Language {
	return []Language{
		{extensions: []string{".py"}, recipe: interpreted("python3", "-B", "{file}")},
		{extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"}, recipe: cPlusPlus},
		{extensions: []string{".c"}, recipe: plainC},
		{extensions: []string{".java"}, recipe: java},
		{extensions: []string{".js", ".mjs", ".cjs"}, recipe: interpreted("node", "{file}")},
		{extensions: []string{".go"}, recipe: golang},
		{extensions: []string{".rs"}, recipe: rust},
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

// knows reports whether a file is in the language. Letter case matters only in .C, which is C++.
func (l Language) knows(name string) bool {
	extension := filepath.Ext(name)
	return slices.Contains(l.extensions, extension) ||
		extension != ".C" && slices.Contains(l.extensions, strings.ToLower(extension))
}

// interpreted returns the recipe that runs a command, with {file} standing for the main file.
func interpreted(command ...string) func(string, []string) (Recipe, error) {
	return func(dir string, sources []string) (Recipe, error) {
		if !strings.Contains(strings.Join(command, " "), "{file}") {
			return Recipe{Run: command}, nil
		}
		main, err := mainFile(dir, sources)
		return Recipe{Run: lists.Map(command, strings.NewReplacer("{file}", asArgument(main)).Replace)}, err
	}
}

// compiled returns the recipe that has a compiler make one executable.
func compiled(compiler string, arguments ...string) Recipe {
	const executable = "./submitted-program"
	return Recipe{slices.Concat(strings.Fields(compiler), []string{"-o", executable}, arguments), []string{executable}}
}

// asArgument keeps a file's name from being taken for an option.
func asArgument(name string) string {
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") {
		return "./" + name
	}
	return name
}

func plainC(_ string, sources []string) (Recipe, error) {
	return compiled("cc -O2 -pthread", append(lists.Map(sources, asArgument), "-lm")...), nil
}

func cPlusPlus(_ string, sources []string) (Recipe, error) {
	return compiled("c++ -O2 -std=gnu++20 -pthread", lists.Map(sources, asArgument)...), nil
}

const (
	goCompiler   = "go build -buildvcs=false"
	javaClasses  = "compiled-classes"
	javaCompiler = "javac -encoding UTF-8 -proc:none -d " + javaClasses
	javaMachine  = "java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData"
)

func golang(dir string, sources []string) (Recipe, error) {
	sources = slices.DeleteFunc(sources, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	main, err := mainFile(dir, sources)
	sources = slices.DeleteFunc(sources, func(name string) bool { return filepath.Dir(name) != filepath.Dir(main) })
	return compiled(goCompiler, lists.Map(sources, asArgument)...), err
}

func rust(dir string, sources []string) (Recipe, error) {
	main, err := mainFile(dir, sources)
	return compiled("rustc -O --edition 2021 --crate-name submission", asArgument(main)), err
}

func java(dir string, sources []string) (Recipe, error) {
	main, err := mainFile(dir, sources)
	if err != nil {
		return Recipe{}, err
	}
	text := withoutComments(startOf(filepath.Join(dir, main)))
	class := publicClass(text, "")
	if class != "" {
		// The file is often named after the student, but the compiler wants it named after this class.
		if renamed := filepath.Join(filepath.Dir(main), class+".java"); !slices.Contains(sources, renamed) {
			sources[slices.Index(sources, main)] = renamed
			err = os.Rename(filepath.Join(dir, main), filepath.Join(dir, renamed))
		}
	} else if at := regexp.MustCompile(`\bvoid\s+main\b`).FindStringIndex(text); at != nil {
		declaration := regexp.MustCompile(`(?m)^(?:final\s+)?class\s+([\pL\w]+)`)
		for _, m := range declaration.FindAllStringSubmatch(text[:at[0]], -1) {
			class = m[1]
		}
	}
	class = strings.TrimPrefix(packageOf(text)+"."+cmp.Or(class, stem(main)), ".")
	return Recipe{append(strings.Fields(javaCompiler), lists.Map(sources, asArgument)...),
		append(strings.Fields(javaMachine), "-cp", javaClasses, class)}, err
}

func withoutComments(source string) string {
	return regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`).ReplaceAllString(source, "")
}

// publicClass returns the class after which a Java file must be named, if it has one.
func publicClass(source, otherwise string) string {
	if m := regexp.MustCompile(`(?m)^public\s+(?:final\s+)?class\s+([\pL\w]+)`).FindStringSubmatch(withoutComments(source)); m != nil {
		return m[1]
	}
	return otherwise
}

// packageOf returns the package of a Java file, or "".
func packageOf(source string) string {
	if m := regexp.MustCompile(`(?m)^\s*package\s+([\w.]+)`).FindStringSubmatch(withoutComments(source)); m != nil {
		return m[1]
	}
	return ""
}
