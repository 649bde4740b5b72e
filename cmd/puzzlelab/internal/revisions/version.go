package revisions

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/gate"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/program"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Project is some solvers in a repository, and all that says how they are compared.
type Project struct {
	Repository
	Solvers   []outside.Source
	Build     string // a shell command, or ""
	Workloads []harness.Workload
	Run       harness.Options

	Threshold  float64
	LeastPairs int
	Budget     time.Duration

	Dir      string // an empty folder for the copies
	Note     func(message string)
	Progress func(round string, done, total int64)

	copies int
}

// A version is the solvers at one revision, built and ready to run.
type version struct {
	name    string // for messages
	dir     string
	solvers []harness.Strategy
}

// A buildError says that a revision gives no solver to run.
type buildError struct{ message string }

func (e *buildError) Error() string { return e.message }

const buildTime = time.Hour

// build copies and builds a commit or, given the zero Commit, the work tree.
func (p *Project) build(ctx context.Context, c Commit) (v *version, err error) {
	p.copies++
	v = &version{name: c.Short(), dir: filepath.Join(p.Dir, fmt.Sprintf("%04d", p.copies))} // all paths are equally long
	if c.Hash == "" {
		v.name, err = "the work tree", p.copyWork(ctx, v.dir)
	} else {
		err = p.export(ctx, c.Hash, v.dir)
	}
	place := program.Options{Dir: filepath.Join(v.dir, p.prefix)}
	if err == nil {
		err = os.MkdirAll(place.Dir, 0o700)
	}
	if err != nil {
		return nil, err
	}
	sandbox := p.Solvers[0].Sandbox
	if p.Build != "" {
		p.Progress("building "+v.name, 0, 1)
		place.Sandbox = sandbox.With(nil, []string{v.dir})
		output, err := program.Run(ctx, program.InShell(p.Build), place, buildTime)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, &buildError{fmt.Sprintf("%s does not build (%v):\n%s", v.name, err, words.Shorten(output, 1500))}
		}
	}
	solvers := slices.Clone(p.Solvers)
	for i := range solvers {
		s := &solvers[i]
		place.Sandbox = sandbox.With([]string{v.dir}, nil)
		if sandbox != nil {
			place.Sandbox.Timed = true
		}
		s.Dir, s.Sandbox, s.Measured, s.Terse = place.Dir, place.Sandbox, true, true
		if s.Words, err = p.moveInto(v, s.Words); err != nil {
			return nil, err
		}
	}
	v.solvers, err = bench.StrategiesFrom(p.Workloads[0], solvers)
	return v, err
}

// moveInto makes the words of a command name the files of a copy, even if they are absolute
// paths: otherwise both sides would run the same file. Files outside the repository stay
// where they are, and so does an interpreter that git ignores.
func (p *Project) moveInto(v *version, command []string) ([]string, error) {
	moved, inCopy, lacking := slices.Clone(command), false, ""
	for i, word := range slices.Backward(command) {
		moved[i] = strings.ReplaceAll(word, p.root+string(filepath.Separator), v.dir+string(filepath.Separator))
		path, _ := filepath.Abs(word)
		folder, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil {
			continue
		}
		within, _ := filepath.Rel(p.root, filepath.Join(folder, filepath.Base(path)))
		switch there := filepath.Join(v.dir, within); {
		case !filepath.IsLocal(within) && exists(path), i == 0 && inCopy && exists(path) && !exists(there):
			moved[i] = path
		case filepath.IsLocal(within) && exists(there):
			inCopy = true
			if filepath.IsAbs(word) {
				moved[i] = there
			}
		case exists(path) && strings.ContainsAny(word, "./"):
			lacking = word
		}
	}
	if lacking != "" {
		return nil, &buildError{fmt.Sprintf("%s has no %s: if that file is made by a build, or git ignores it, say how to make it with --build", v.name, lacking)}
	}
	return moved, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// remove frees a copy's space.
func (v *version) remove() {
	if v != nil {
		_ = os.RemoveAll(v.dir) // the whole folder goes at the end in any case
	}
}

// run evaluates one of a version's solvers once on some workloads. A player that is timed starts afresh for each game.
func (p *Project) run(ctx context.Context, v *version, solver int, workloads []harness.Workload,
	timed bool) ([]results.Entry, error) {
	var jobs []harness.Job
	for _, w := range workloads {
		jobs = append(jobs, harness.Jobs(w, v.solvers[solver:solver+1], v.solvers[solver].Name)...)
	}
	if len(jobs) == 0 {
		return nil, errors.New("the solver does not suit these workloads")
	}
	options := p.Run
	options.Count = 1
	if timed {
		options.Progress = nil
	}
	v.solvers[solver].Source.Fresh = timed || p.Solvers[solver].Fresh
	doc, err := harness.Run(ctx, jobs, options)
	if err != nil {
		return nil, err
	}
	if err := gate.CheckStarted(doc.Results); err != nil {
		return nil, &buildError{fmt.Sprintf("in %s, %v; if it must be built, say how with --build", v.name, err)}
	}
	for _, e := range doc.Results {
		if e.Failure != nil {
			e.Failure.Command = strings.ReplaceAll(e.Failure.Command, v.dir, p.root)
		}
	}
	return doc.Results, nil
}
