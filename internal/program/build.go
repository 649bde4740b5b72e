package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Recipe makes a program of some files. Both commands run in their folder.
type Recipe struct{ build, Run []string }

// RecipeFor returns the recipe of the language that most of a folder's files are in. The given
// languages come before the usual ones.
func RecipeFor(dir string, files []string, given []Language) (Recipe, error) {
	var best Language
	var sources []string
	for _, l := range slices.Concat(given, languages()) {
		if own := lists.Where(files, l.knows); len(own) > len(sources) {
			best, sources = l, own
		}
	}
	fallback := slices.IndexFunc(given, func(l Language) bool { return l.extensions == nil })
	switch {
	case len(files) == 0:
		return Recipe{}, errors.New("it is empty")
	case len(sources) > 0:
		return best.recipe(dir, sources)
	case fallback >= 0:
		return given[fallback].recipe(dir, files)
	}
	executables := lists.Where(files, func(name string) bool { return isExecutable(filepath.Join(dir, name)) })
	if len(executables) > 0 {
		main, err := mainFile(dir, executables)
		return Recipe{Run: []string{"./" + main}}, err
	}
	unknown := listFiles(files)
	if len(files) == 1 { // its name is left out, so that a whole class can share one message
		unknown = strings.TrimSpace("its "+filepath.Ext(files[0])) + " file"
	}
	return Recipe{}, fmt.Errorf("%s is in no language that the lab knows, and is no executable: "+
		"say how to run it, as in --run 'rb=ruby {file}'", unknown)
}

// isExecutable reports whether a file begins as a script does, or a program for Linux or macOS.
func isExecutable(path string) bool {
	start := startOf(path)
	return strings.HasPrefix(start, "#!") || strings.HasPrefix(start, "\x7fELF") ||
		strings.HasPrefix(start, "\xcf\xfa\xed\xfe")
}

// Missing names a tool of the recipe's that is not installed, or returns "".
func (r Recipe) Missing() string {
	for _, command := range [][]string{r.build, r.Run} {
		if len(command) == 0 || strings.HasPrefix(command[0], "./") {
			continue
		}
		if _, err := exec.LookPath(command[0]); err != nil {
			return command[0]
		}
	}
	return ""
}

// The limits on one build.
const (
	buildTime   = 3 * time.Minute
	buildMemory = 4 << 30
)

// Build builds the program in its folder, if it needs that. The sandbox may be nil. Go's builds
// in it share a cache in the given folder, since Go runs none of the code while it builds.
func (r Recipe) Build(ctx context.Context, dir string, sandbox *Sandbox, cache string) error {
	if r.build == nil {
		return nil
	}
	o := Options{Dir: dir, Env: []string{"CGO_ENABLED=0", "GOTOOLCHAIN=local", "GOFLAGS=-mod=mod"}, Memory: buildMemory}
	writable := []string{dir}
	if sandbox != nil && r.build[0] == "go" && os.MkdirAll(cache, 0o700) == nil {
		writable, o.Env = append(writable, cache), append(o.Env, "GOCACHE="+cache)
	}
	o.Sandbox = sandbox.With(nil, writable)
	output, err := Run(ctx, r.build, o, buildTime)
	if err == nil {
		return nil
	}
	message := fmt.Sprintf("`%s` failed (%v):", words.Shorten(words.Shell(r.build...), 200), err)
	lines := strings.Split(strings.ReplaceAll(output, dir+string(filepath.Separator), ""), "\n")
	for _, line := range lines[:min(len(lines), 30)] {
		message += "\n" + words.Shorten(line, 200)
	}
	return errors.New(strings.TrimSpace(message))
}
