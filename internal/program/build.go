package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Recipe makes a program of some files. All its commands run in their folder.
type Recipe struct {
	Main       string // the file that it starts from
	ReadsInput bool   // that file seems to
	Run, Env   []string

	builds   [][][]string // ways to build it, each of some commands; the first that works is used
	language Language
}

// orBuild adds a way to build the program.
func (r *Recipe) orBuild(commands ...[]string) {
	if !slices.ContainsFunc(r.builds, func(b [][]string) bool { return slices.EqualFunc(b, commands, slices.Equal) }) {
		r.builds = append(r.builds, commands)
	}
}

// Tools names what the recipe needs of the machine, alike for all recipes of a language.
func (r Recipe) Tools() string {
	if len(r.builds) > 0 {
		return r.builds[0][0][0]
	}
	if r.language.example != "" && strings.HasPrefix(r.Run[0], "./") {
		return "a folder in which programs may run"
	}
	return r.Run[0]
}

// TryTools builds and runs a known program in the recipe's language, in a new folder. Of a language that the user
// has given, it checks only that the command is installed.
func (r Recipe) TryTools(ctx context.Context, dir string, sandbox *Sandbox, cache string) error {
	l := r.language
	if tool := r.Tools(); !strings.HasPrefix(tool, "./") && !strings.Contains(tool, " ") {
		if _, err := exec.LookPath(tool); err != nil {
			return errors.New("it is not installed: install it, or say how to run such files with --run")
		}
	}
	if l.example == "" {
		return nil
	}
	main := "Ready" + l.extensions[0]
	if err := writeAll(dir, map[string]string{main: l.example}); err != nil {
		return err
	}
	known := l.recipe(project{dir: dir, files: []string{main}, sources: []string{main}, output: "./ready"}, main)
	if err := known.Build(ctx, dir, sandbox, cache); err != nil {
		return fmt.Errorf("a known program does not build: %w", err)
	}
	output, err := Run(ctx, known.Run, Options{Dir: dir, Sandbox: sandbox.With([]string{dir}, nil)}, time.Minute)
	if err != nil || !strings.Contains(output, "ready") {
		return fmt.Errorf("a known program does not run in %s (%w): %.300q", filepath.Dir(dir), cmp.Or(err, errors.New("it prints something else")), output)
	}
	return nil
}

// The limits on one command of a build.
const (
	buildTime   = 3 * time.Minute
	buildMemory = 4 << 30
)

// Build builds the program in its folder, if it needs that. The sandbox may be nil. Go's builds
// in it share a cache in the given folder, since Go runs none of the code while it builds.
func (r Recipe) Build(ctx context.Context, dir string, sandbox *Sandbox, cache string) (first error) {
	o := Options{Dir: dir, Memory: buildMemory, Env: strings.Fields("CGO_ENABLED=0 GOTOOLCHAIN=local GOFLAGS=-mod=mod GOPROXY=off GOWORK=off")}
	writable := []string{dir}
	if sandbox != nil && len(r.builds) > 0 && r.Tools() == "go" && os.MkdirAll(cache, 0o700) == nil {
		writable, o.Env = append(writable, cache), append(o.Env, "GOCACHE="+cache)
	}
	o.Sandbox = sandbox.With(nil, writable)
	for _, commands := range r.builds {
		var err error
		for i := 0; i < len(commands) && err == nil; i++ {
			err = runBuild(ctx, commands[i], o)
		}
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return first
}

func runBuild(ctx context.Context, command []string, o Options) error {
	output, err := Run(ctx, command, o, buildTime)
	if err == nil {
		return nil
	}
	message := fmt.Sprintf("`%s` failed (%v):", words.Shorten(words.Shell(command...), 200), err)
	lines := strings.Split(output, "\n")
	for _, line := range lines[:min(len(lines), 30)] {
		message += "\n" + words.Shorten(line, 200)
	}
	return errors.New(strings.TrimSpace(strings.ReplaceAll(message, o.Dir+string(filepath.Separator), "")))
}
