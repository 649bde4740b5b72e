package grade

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/program"
)

// A Builder makes players of submissions, each in a copy of its own.
type Builder struct {
	Dir       string // an empty folder for the copies
	Languages []program.Language
	Functions []string // the first of these that a submission has is called, in place of running it
	Settings  outside.Settings
	Threads   int
	Progress  func(task string, done, all int64)
}

// Build returns a player for each submission. One that cannot be built is Broken. It is an
// error if a compiler is missing, since that is not the student's fault.
func (b Builder) Build(ctx context.Context, submissions []Submission) ([]outside.Source, error) {
	players, recipes := make([]outside.Source, len(submissions)), make([]program.Recipe, len(submissions))
	for i, s := range submissions {
		p := &players[i]
		*p = outside.Source{Flag: outside.Player, Name: s.Name, Settings: b.Settings}
		p.Dir = filepath.Join(b.Dir, strconv.Itoa(i+1))
		var files []string
		files, p.Broken = s.copyTo(p.Dir)
		if f, found := b.functionIn(p.Dir, files); found && p.Broken == nil {
			p.Flag, p.Words, recipes[i].Run = outside.Function, []string{f.File, f.Name}, []string{f.Tool()}
		} else if p.Broken == nil {
			recipes[i], p.Broken = program.RecipeFor(p.Dir, files, b.Languages)
		}
		if p.Sandbox != nil && len(files) > 1 && bytesIn(p.Dir, files) <= copiedBytes {
			p.Sandbox = p.Sandbox.With(nil, nil)
			p.Sandbox.Copied = p.Dir
		}
		if tool := recipes[i].Missing(); tool != "" && p.Broken == nil {
			return nil, fmt.Errorf("%s needs %s, which is not installed: "+
				"install it, or say how to run such files with --run", s.Path, tool)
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
			b.Progress("building", done.Add(1), int64(len(players)))
			return ctx.Err()
		})
	}
	return players, group.Wait()
}

func (b Builder) build(ctx context.Context, p *outside.Source, r program.Recipe) error {
	if err := r.Build(ctx, p.Dir, b.Settings.Sandbox, filepath.Join(b.Dir, "go-cache")); err != nil {
		return err
	}
	entries, err := os.ReadDir(p.Dir)
	if p.Sandbox = p.Sandbox.With(lists.Map(entries, os.DirEntry.Name), nil); p.IsPlayer() {
		p.Words = r.Run
	}
	return err
}

func (b Builder) functionIn(dir string, files []string) (program.Function, bool) {
	for _, name := range b.Functions {
		for _, file := range files {
			if f := (program.Function{File: file, Name: name}); f.IsDefined(dir) {
				return f, true
			}
		}
	}
	return program.Function{}, false
}

// copiedBytes is the largest submission that is copied for each game in a sandbox, so that it can write to its files.
const copiedBytes = 8 << 20

func bytesIn(dir string, files []string) (bytes int64) {
	for _, name := range files {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}
