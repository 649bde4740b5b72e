package lab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/gate"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/cmd/lab/internal/revisions"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/paired"
)

// solverFlags say how a solver in the user's repository is built, run and timed.
type solverFlags struct {
	build      string
	thresholds paired.Thresholds
	speed      gate.SpeedOptions
	run        bench.Options
	workloads  workloadFlags
	outside    outsideFlags
}

func (f *solverFlags) add(cmd *cobra.Command, budget string) {
	f.thresholds = paired.Thresholds{Time: 10, Memory: 10}
	cmd.Flags().StringVar(&f.build, "build", "",
		"the shell `command` that builds the solver, in a copy of each revision")
	cmd.Flags().Var(&value{"percent", "10", f.setThresholds}, "threshold",
		"the growth in time and memory that is allowed, or each one's, as in time=25,memory=off")
	markRepeatable(cmd, "threshold")
	addCount(cmd, &f.speed.Samples, "count", 1000,
		"the fewest timing samples a side (default as few as a clear verdict needs)")
	addDuration(cmd, &f.speed.Budget, "budget",
		"how long to go on timing while a verdict is not clear (default "+budget+")")
	addThreads(cmd, &f.run.Threads)
	addDuration(cmd, &f.run.Timeout, "timeout", "the time limit for one strategy on one workload (default none)")
	addSeed(cmd, &f.run.Seed, "the seed for bots and samples; a baseline that exists has its own")
	f.outside.add(cmd, "")
	f.workloads.add(cmd)
}

func (f *solverFlags) setThresholds(text string) error {
	for i, item := range strings.Split(text, ",") {
		if i > 0 && !strings.Contains(item, "=") { // as with a decimal comma
			return fmt.Errorf("%q after a comma names no figure: write as in 2.5 or time=25,memory=off", item)
		}
		if err := f.thresholds.Set(item); err != nil {
			return err
		}
	}
	return nil
}

// pointedTo returns the puzzle that was named or that the flags point to, or "".
func pointedTo(cmd *cobra.Command, named string) string {
	puzzles := lists.Where(results.Puzzles(), func(puzzle string) bool {
		return slices.ContainsFunc(givenFor(cmd, puzzle), func(flag string) bool { return flag != "seed" })
	})
	if named == "" && len(puzzles) == 1 {
		return puzzles[0]
	}
	return named
}

// project returns the solvers of the flags, which have been resolved, in the current repository.
func (l *lab) project(cmd *cobra.Command, f *solverFlags, puzzle string) (*revisions.Project, error) {
	if len(f.outside.strategies) == 0 {
		return nil, errors.New("say how to run the solver, with --bot, --player or --function")
	}
	if err := cmp.Or(f.speed.Validate(), l.files.Reads("--build", outside.FilesIn(f.build)...)); err != nil {
		return nil, err
	}
	puzzle = cmp.Or(pointedTo(cmd, puzzle), results.Numberley)
	jobs, err := l.plan(cmd, puzzle, &f.workloads, &f.outside, outside.Names(f.outside.strategies), f.run.Seed)
	if err != nil {
		return nil, err
	}
	f.run.Progress = l.watch(cmd, f.outside.strategies)
	p := &revisions.Project{
		Solvers:    f.outside.strategies,
		Build:      f.build,
		Run:        f.run,
		Thresholds: f.thresholds,
		LeastPairs: f.speed.Samples,
		Budget:     f.speed.Budget,
		Note:       l.note, Progress: l.progress.Task,
	}
	for _, job := range jobs {
		if job.Key().Strategy == p.Solvers[0].Name {
			p.Workloads = append(p.Workloads, job.Workload())
		}
	}
	p.Repository, err = revisions.Open(cmd.Context())
	if err != nil {
		return nil, err
	}
	p.Dir, err = l.temporaryFolder()
	return p, err
}
