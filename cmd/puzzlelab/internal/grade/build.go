package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlelab/puzzlelab/internal/child"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// The limits on one build.
const (
	buildTime   = 3 * time.Minute
	buildMemory = 4 << 30
)

// A Builder makes players of submissions, each in a copy of its own.
type Builder struct {
	Dir       string // an empty folder for the copies
	Languages []Language
	Settings  outside.Settings
	Threads   int
	Progress  func(done, all int64)
}

// Build returns a player for each submission. One that cannot be built is Broken. It is an
// error if a compiler is missing, since that is not the student's fault.
func (b Builder) Build(ctx context.Context, submissions []Submission) ([]outside.Strategy, error) {
	players, recipes := make([]outside.Strategy, len(submissions)), make([]recipe, len(submissions))
	for i, s := range submissions {
		p := &players[i]
		*p = outside.Strategy{Flag: outside.Player, Name: s.Name, Settings: b.Settings}
		p.Place.Dir = filepath.Join(b.Dir, strconv.Itoa(i+1))
		var files []string
		if files, p.Broken = s.copyTo(p.Place.Dir); p.Broken == nil {
			recipes[i], p.Broken = recipeFor(p.Place.Dir, files, b.Languages)
		}
		for _, command := range [][]string{recipes[i].build, recipes[i].run} {
			if p.Broken != nil || len(command) == 0 || strings.HasPrefix(command[0], "./") {
				continue
			}
			if _, err := exec.LookPath(command[0]); err != nil {
				return nil, fmt.Errorf("%s needs %s, which is not installed: install it, or say how to run such files with --run", s.Path, command[0])
			}
		}
	}
	var group errgroup.Group
	var done atomic.Int64
	group.SetLimit(b.Threads)
	for i := range players {
		group.Go(func() error {
			if p := &players[i]; p.Broken == nil && ctx.Err() == nil {
				p.Broken = b.build(ctx, p, recipes[i])
			}
			b.Progress(done.Add(1), int64(len(players)))
			return ctx.Err()
		})
	}
	return players, group.Wait()
}

func (b Builder) build(ctx context.Context, p *outside.Strategy, r recipe) error {
	if r.build != nil {
		place := child.Place{Dir: p.Place.Dir, Env: []string{"CGO_ENABLED=0", "GOTOOLCHAIN=local", "GOFLAGS=-mod=mod"}}
		if p.Place.Sandbox != nil {
			// Go runs none of a submission's code while it builds, so all can share its cache.
			writable := []string{place.Dir}
			if cache := filepath.Join(b.Dir, "go-cache"); r.build[0] == "go" && os.MkdirAll(cache, 0o700) == nil {
				writable, place.Env = append(writable, cache), append(place.Env, "GOCACHE="+cache)
			}
			place.Sandbox = p.Place.Sandbox.With(nil, writable)
		}
		if output, err := place.Run(ctx, r.build, buildTime, buildMemory); err != nil {
			lines := strings.Split(strings.ReplaceAll(output, place.Dir+string(filepath.Separator), ""), "\n")
			lines = lists.Map(lines[:min(len(lines), 30)], func(line string) string { return words.Shorten(line, 200) })
			return errors.New(strings.TrimSpace(fmt.Sprintf("`%s` failed (%v):\n%s", words.Shorten(words.Shell(r.build...), 200), err, strings.Join(lines, "\n"))))
		}
	}
	entries, err := os.ReadDir(p.Place.Dir)
	p.Words, p.Place.Sandbox = r.run, p.Place.Sandbox.With(lists.Map(entries, os.DirEntry.Name), nil)
	return err
}
