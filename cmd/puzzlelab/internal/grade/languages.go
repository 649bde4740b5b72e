package grade

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A recipe makes a program of a submission. Both commands run in its folder.
type recipe struct{ build, run []string }

// A Language knows some files by their extensions, and gives the recipe for them.
type Language struct {
	Command []string // if the user gave it

	extensions []string // none means any file
	recipe     func(dir string, sources []string) (recipe, error)
}

// IsForSameFiles reports whether two languages have the same extensions.
func (l Language) IsForSameFiles(other Language) bool {
	return slices.Equal(l.extensions, other.extensions)
}

// program is the name of what a compiler makes.
const program = "./submitted-program"

func languages() []Language {
	compiled := func(compiler string, last ...string) func(string, []string) (recipe, error) {
		return func(_ string, sources []string) (recipe, error) {
			return recipe{slices.Concat(strings.Fields(compiler), []string{"-o", program}, lists.Map(sources, asArgument), last), []string{program}}, nil
		}
	}
	return []Language{
		{extensions: []string{".py"}, recipe: interpreted("python3", "-B", "{file}")},
		{extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"}, recipe: compiled("c++ -O2 -std=gnu++20 -pthread")},
		{extensions: []string{".c"}, recipe: compiled("cc -O2 -pthread", "-lm")},
		{extensions: []string{".java"}, recipe: java},
		{extensions: []string{".js", ".mjs", ".cjs"}, recipe: interpreted("node", "{file}")},
		{extensions: []string{".go"}, recipe: func(dir string, sources []string) (recipe, error) {
			main, err := mainFile(dir, lists.Where(sources, func(name string) bool { return !strings.HasSuffix(name, "_test.go") }))
			beside := lists.Where(sources, func(name string) bool {
				return filepath.Dir(name) == filepath.Dir(main) && !strings.HasSuffix(name, "_test.go")
			})
			r, _ := compiled("go build -buildvcs=false")(dir, beside)
			return r, err
		}},
		{extensions: []string{".rs"}, recipe: func(dir string, sources []string) (recipe, error) {
			main, err := mainFile(dir, sources)
			r, _ := compiled("rustc -O --edition 2021 --crate-name submission")(dir, []string{main})
			return r, err
		}},
	}
}

// asArgument keeps a file's name from being taken for an option.
func asArgument(name string) string {
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") {
		return "./" + name
	}
	return name
}

// interpreted returns the recipe that runs a command, with {file} standing for the main file.
func interpreted(command ...string) func(string, []string) (recipe, error) {
	return func(dir string, sources []string) (recipe, error) {
		main, err := mainFile(dir, sources)
		if !slices.ContainsFunc(command, func(word string) bool { return strings.Contains(word, "{file}") }) {
			return recipe{run: command}, nil
		}
		return recipe{run: lists.Map(command, func(word string) string { return strings.ReplaceAll(word, "{file}", asArgument(main)) })}, err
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

// recipeFor returns the recipe of the language that most of some files are in. The given
// languages come before the usual ones.
func recipeFor(dir string, files []string, given []Language) (recipe, error) {
	var best Language
	var sources []string
	for _, l := range slices.Concat(given, languages()) {
		own := lists.Where(files, func(name string) bool {
			return slices.Contains(l.extensions, filepath.Ext(name)) || filepath.Ext(name) != ".C" && slices.Contains(l.extensions, strings.ToLower(filepath.Ext(name)))
		})
		if len(own) > len(sources) {
			best, sources = l, own
		}
	}
	fallback := slices.IndexFunc(given, func(l Language) bool { return l.extensions == nil })
	switch {
	case len(files) == 0:
		return recipe{}, errors.New("it is empty")
	case len(sources) > 0:
		return best.recipe(dir, sources)
	case fallback >= 0:
		return given[fallback].recipe(dir, files)
	}
	executables := lists.Where(files, func(name string) bool {
		start := startOf(dir, name)
		return strings.HasPrefix(start, "#!") || strings.HasPrefix(start, "\x7fELF") || strings.HasPrefix(start, "\xcf\xfa\xed\xfe")
	})
	if len(executables) > 0 {
		main, err := mainFile(dir, executables)
		return recipe{run: []string{"./" + main}}, err
	}
	return recipe{}, fmt.Errorf("%s is in no language that the lab knows, and is no executable: say how to run it, as in --run 'rb=ruby {file}'", describeFiles(files))
}

// describeFiles leaves out the name of a lone file, so that a whole class can share one message.
func describeFiles(files []string) string {
	if len(files) == 1 {
		return strings.Join(strings.Fields("its "+filepath.Ext(files[0])+" file"), " ")
	}
	return words.Shorten(words.List(files), 100)
}

// startOf returns the first megabyte of a file, or "" if it cannot be read.
func startOf(dir, name string) string {
	f, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	start, _ := io.ReadAll(io.LimitReader(f, 1<<20))
	return string(start)
}

// mainFile returns the source to start from: the only one that is called main, or has a
// main part, or is mentioned by no other.
func mainFile(dir string, sources []string) (string, error) {
	hasMain := regexp.MustCompile(`__name__\s*==|\b(void|fn|func)\s+main\s*\(`)
	for _, test := range []func(name string) bool{
		func(name string) bool {
			return !regexp.MustCompile(`(?i)^test_|_test$|test$`).MatchString(stem(name)) || len(sources) == 1
		},
		func(name string) bool {
			return slices.Contains([]string{"main", "__main__", "index", "run"}, strings.ToLower(stem(name)))
		},
		func(name string) bool {
			mention := regexp.MustCompile(`\b(import|from|require|mod)\b.*\b` + regexp.QuoteMeta(strings.ToValidUTF8(stem(name), "")) + `\b`)
			return !slices.ContainsFunc(sources[:min(len(sources), 100)], func(other string) bool { return other != name && mention.MatchString(startOf(dir, other)) })
		},
		func(name string) bool { return hasMain.MatchString(startOf(dir, name)) },
	} {
		if fewer := lists.Where(sources[:min(len(sources), 100)], test); len(fewer) > 0 {
			sources = fewer
		}
	}
	if len(sources) != 1 {
		return "", fmt.Errorf("it is not clear which file to start, of %s: call it main", words.Shorten(words.List(sources), 100))
	}
	return sources[0], nil
}

func java(dir string, sources []string) (recipe, error) {
	main, err := mainFile(dir, sources)
	if err != nil {
		return recipe{}, err
	}
	text := regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`).ReplaceAllString(startOf(dir, main), "")
	class := stem(main)
	if public := regexp.MustCompile(`(?m)^public\s+(?:final\s+)?class\s+([\pL\w]+)`).FindStringSubmatch(text); public != nil {
		// The file is often named after the student, but the compiler wants it named after this class.
		class = public[1]
		renamed := filepath.Join(filepath.Dir(main), class+".java")
		if !slices.Contains(sources, renamed) {
			sources[slices.Index(sources, main)], err = renamed, os.Rename(filepath.Join(dir, main), filepath.Join(dir, renamed))
		}
	} else if at := regexp.MustCompile(`\bvoid\s+main\b`).FindStringIndex(text); at != nil {
		for _, m := range regexp.MustCompile(`(?m)^(?:final\s+)?class\s+([\pL\w]+)`).FindAllStringSubmatch(text[:at[0]], -1) {
			class = m[1]
		}
	}
	if m := regexp.MustCompile(`(?m)^\s*package\s+([\w.]+)`).FindStringSubmatch(text); m != nil {
		class = m[1] + "." + class
	}
	return recipe{
		append(strings.Fields("javac -encoding UTF-8 -proc:none -d compiled-classes"), lists.Map(sources, asArgument)...),
		append(strings.Fields("java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp compiled-classes"), class),
	}, err
}
