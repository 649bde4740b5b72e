package revisions

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// This file points at a copy whatever points at the work tree: the command, the build, the environment, links, and
// Python's search path. Nothing rests on its being complete, since leaks.go finds what it has missed.

// A move is a folder outside a version, and the version's own that takes its place.
type move struct {
	from *regexp.Regexp
	to   string
}

// planMoves moves the work tree, under each of its names, and the folders that compilers are told to build into.
func (p *Project) planMoves(v *version) {
	add := func(from, to string) {
		const notInName = `[^\pL\pN_.~+@-]`
		pattern := `(^|[\s"'=:;,(<>!]|-[A-Za-z])` + regexp.QuoteMeta(from) + `($|` + notInName + `)`
		v.moves = append(v.moves, move{
			regexp.MustCompile(pattern), "${1}" + strings.ReplaceAll(to, "$", "$$") + "${2}",
		})
	}
	add(p.root, v.dir)
	if here, err := os.Getwd(); err == nil { // it may be reached through a link
		alias := filepath.Join(here, strings.Repeat("../", strings.Count(p.prefix, string(filepath.Separator))))
		if target, _ := filepath.EvalSymlinks(alias); target == p.root && alias != p.root {
			add(alias, v.dir)
		}
	}
	for _, name := range []string{"CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "GOBIN"} {
		folder := filepath.Clean(os.Getenv(name))
		if p.Build != "" && filepath.IsAbs(folder) && !liesIn(folder, p.root) {
			add(folder, filepath.Join(v.home, name))
		}
	}
}

// move returns a text with the paths in it moved.
func (v *version) move(text string) string {
	for _, m := range v.moves {
		// A match takes the separator that the next one needs, so there are two rounds. What has been moved is
		// hidden meanwhile, as a copy may lie within the work tree.
		for range 2 {
			text = strings.ReplaceAll(m.from.ReplaceAllString(text, m.to), v.home, "\x00")
		}
	}
	return strings.ReplaceAll(text, "\x00", v.home)
}

// link makes a link in the copy that stands for one with a target in the work tree.
func (v *version) link(name, target string) error {
	if beside := filepath.Join(filepath.Dir(name), target); !filepath.IsAbs(target) && !filepath.IsLocal(beside) {
		target = filepath.Join(v.root, beside)
	}
	return os.Symlink(v.move(target), filepath.Join(v.dir, name))
}

//go:embed sitecustomize.py
var siteCustomize []byte

// environment returns the variables that differ for a version. A sandbox is given none of the user's but PATH.
func (v *version) environment(sandboxed bool) (env []string, err error) {
	python := filepath.Join(v.home, "python")
	search := []string{python}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		switch moved := v.move(value); {
		case sandboxed && name != "PATH", name == "PWD", name == "TMPDIR":
		case name == "PYTHONPATH" && value != "":
			search = append(search, moved)
		case moved != value, sandboxed:
			env = append(env, name+"="+moved)
		}
	}
	return append(env, "PYTHONPATH="+strings.Join(search, string(filepath.ListSeparator))), cmp.Or(
		os.Mkdir(python, 0o700), os.WriteFile(filepath.Join(python, "sitecustomize.py"), siteCustomize, 0o600),
		os.WriteFile(filepath.Join(python, "folders"), []byte(v.root+"\x00"+v.dir), 0o600))
}

// moveCommand makes the words of a command name the files of a copy. Files outside the repository stay where they are.
func (v *version) moveCommand(command []string) ([]string, error) {
	moved := slices.Clone(command)
	for i, word := range command {
		moved[i] = v.move(word)
		path, _ := filepath.Abs(word)
		folder, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil || !exists(path) {
			continue
		}
		within, _ := filepath.Rel(v.root, filepath.Join(folder, filepath.Base(path)))
		target, _ := filepath.EvalSymlinks(path)
		switch there := filepath.Join(v.dir, within); {
		case !filepath.IsLocal(within):
			moved[i] = v.move(path)
		case exists(there):
			if filepath.IsAbs(word) {
				moved[i] = there
			}
		case !liesIn(target, v.root):
			moved[i] = path // a link to an interpreter, which git ignores
		case strings.ContainsAny(word, "./"):
			return nil, fmt.Errorf("%s has no %s", v.name, word)
		}
	}
	return moved, nil
}
