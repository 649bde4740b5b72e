package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/rows"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// This file finds the programs in a folder. It does not choose among them.

// A project is a folder, as one language sees it.
type project struct {
	dir     string
	files   []string // all of them
	sources []string // those of the language
	others  []string // those sources that cannot be started
	output  string   // a free name for what is built
}

func (p project) has(name, pattern string) bool {
	return regexp.MustCompile(pattern).MatchString(ReadHead(filepath.Join(p.dir, name)))
}

// RecipesFor returns a recipe for each file in a folder that could be started, those that read input first. The
// given languages come before the usual ones. The folder must be a copy, since its sources are made fit to compile.
func RecipesFor(dir string, files []string, given []Language) (recipes []Recipe, err error) {
	left := lists.Where(files, func(name string) bool {
		return !slices.Contains(strings.Split(filepath.ToSlash(name), "/"), "node_modules")
	})
	add := func(l Language, sources []string) {
		p := project{dir: dir, files: files, sources: l.prepare(dir, sources)}
		mains := lists.Where(p.sources, func(name string) bool {
			return p.has(name, l.main) && !strings.HasSuffix(name, "_test.go")
		})
		p.others = lists.Where(p.sources, func(name string) bool { return !slices.Contains(mains, name) })
		if len(mains) == 0 && l.Command == nil && len(sources) > 0 && l.knows(sources[0]) {
			mains, p.others = p.sources[:1], p.sources[1:] // the compiler will say what is missing
		}
		for _, main := range mains[:min(len(mains), 100)] {
			p.output = "./submitted-program"
			if len(recipes) > 0 {
				p.output += fmt.Sprint("-", len(recipes)+1)
			}
			r := l.recipe(p, main)
			r.Main, r.language = main, l
			r.ReadsInput = p.has(main,
				`(?i)\binput\s*\(|stdin|\bscan(f|ln)?\s*\(|\bcin\b|System\.in|readline|getchar|readFileSync\(0`)
			if !slices.ContainsFunc(recipes, func(other Recipe) bool { return slices.Equal(other.Run, r.Run) }) {
				recipes = append(recipes, r)
			}
		}
	}
	for _, l := range slices.Concat(given, languages()) {
		add(l, lists.Where(left, l.knows))
		left = slices.DeleteFunc(left, l.knows)
	}
	if i := slices.IndexFunc(given, func(l Language) bool { return l.extensions == nil }); i >= 0 && recipes == nil {
		add(given[i], left)
	} else if recipes == nil {
		add(executables(), left)
	}
	if recipes != nil {
		reading := lists.Where(recipes, func(r Recipe) bool { return r.ReadsInput })
		return append(reading, lists.Where(recipes, func(r Recipe) bool { return !r.ReadsInput })...), nil
	}
	if len(files) == 0 {
		return nil, errors.New("it is empty")
	}
	unknown := words.Shorten(words.List(files), 100)
	if len(files) == 1 { // its name is left out, so that a whole class can share one message
		unknown = strings.TrimSpace("its "+filepath.Ext(files[0])) + " file"
	}
	return nil, fmt.Errorf("%s is in no language that the lab knows, and is no executable: "+
		"say how to run it, as in --run 'rb=ruby {file}'", unknown)
}

// prepare saves the sources of a compiled language as UTF-8, under the names that the compiler wants.
func (l Language) prepare(dir string, sources []string) []string {
	return lists.Map(sources, func(name string) string {
		if l.main == "" || !l.knows(name) {
			return name
		}
		if text, err := rows.ReadText(filepath.Join(dir, name)); err == nil {
			_ = os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700) // if not, the compiler will say so
		}
		if l.knows(".java") {
			return nameAfterClass(dir, name)
		}
		return name
	})
}

// LinkDataFiles lets a program find the files that lie beside it, or above it, although it runs at the top of
// its folder. It links them there, unless the name is taken.
func (r Recipe) LinkDataFiles(dir string, files []string) {
	for _, above := range slices.Backward(foldersAbove(r.Main)[1:]) {
		for _, name := range files {
			near, found := strings.CutPrefix(name, above+string(filepath.Separator))
			if found && !r.language.knows(name) {
				_ = os.MkdirAll(filepath.Dir(filepath.Join(dir, near)), 0o700) // the link then fails
				_ = os.Link(filepath.Join(dir, name), filepath.Join(dir, near))
			}
		}
	}
}

// foldersAbove returns the folders that hold a relative path, from "." down.
func foldersAbove(name string) []string {
	if dir := filepath.Dir(name); dir != "." {
		return append(foldersAbove(dir), dir)
	}
	return []string{"."}
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// ReadHead returns the first megabyte of a file, or "" if it cannot be read.
func ReadHead(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	start, _ := io.ReadAll(io.LimitReader(f, 1<<20))
	return string(start)
}
