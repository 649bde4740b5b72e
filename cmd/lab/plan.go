package lab

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
)

// plan returns the jobs for a puzzle, or for all if it is "", with the named strategies
// or else all that suit. The outside strategies always run.
func (l *lab) plan(cmd *cobra.Command, puzzle string, f *workloadFlags, from *outsideFlags, names []string, seed uint64) ([]bench.Job, error) {
	var workloads []bench.Workload
	strategies := l.builtIn.Strategies()
	for _, p := range bench.Puzzles() {
		if puzzle != "" && p.Name() != puzzle {
			if err := refuse(cmd, "to "+puzzle, onlyFor(cmd, p.Name())...); err != nil {
				return nil, err
			}
			continue
		}
		chosen, err := f.workloadsOf(cmd, p, from.purpose())
		if err != nil {
			return nil, err
		}
		taken, err := bench.StrategiesFrom(chosen[0], from.strategies)
		if err != nil {
			return nil, err
		}
		workloads, strategies = append(workloads, chosen...), append(strategies, taken...)
	}
	if err := l.sample(workloads, f, seed); err != nil {
		return nil, err
	}
	if len(names) > 0 {
		names = slices.Concat(names, outside.Names(from.strategies))
	}
	jobs, err := harness.Plan(workloads, strategies, names...)
	if err != nil {
		return nil, err
	}
	for _, s := range from.strategies {
		if !slices.ContainsFunc(jobs, func(j bench.Job) bool { return j.Key().Strategy == s.Name }) {
			return nil, fmt.Errorf("--%s does not apply to these workloads: only a bot can be told the positions", s.Flag)
		}
	}
	for _, p := range results.Puzzles() {
		if !slices.ContainsFunc(jobs, func(j bench.Job) bool { return j.Key().Puzzle == p }) {
			if err := refuse(cmd, "here: none of the strategies is for "+p, onlyFor(cmd, p)...); err != nil {
				return nil, err
			}
		}
	}
	if !slices.ContainsFunc(jobs, func(j bench.Job) bool { return j.Skipped() == "" }) {
		return nil, fmt.Errorf("nothing is left to run: %s on %s is skipped: %s", jobs[0].Key().Strategy, jobs[0].Key().Workload, jobs[0].Skipped())
	}
	return jobs, nil
}

// onlyFor returns the flags that need a puzzle to be in the run. A sample of any uses the seed.
func onlyFor(cmd *cobra.Command, puzzle string) []string {
	return slices.DeleteFunc(flagsOf(puzzle).names(), func(flag string) bool { return flag == "seed" && cmd.Flags().Changed("sample") })
}

// workloadsOf returns the workloads that the flags ask for, or else the puzzle's defaults.
func (f *workloadFlags) workloadsOf(cmd *cobra.Command, p harness.Puzzle, purpose harness.Purpose) ([]bench.Workload, error) {
	if ask := flagsOf(p.Name()).workloads; ask != nil {
		if asked, err := ask(f, cmd, purpose); asked != nil || err != nil {
			return asked, err
		}
	}
	return p.Defaults(purpose), nil
}

// sample replaces each workload that has more instances than --sample by a sample.
func (l *lab) sample(workloads []bench.Workload, f *workloadFlags, seed uint64) error {
	if f.sample == 0 {
		return nil
	}
	drawn, several := false, false
	for i, w := range workloads {
		if err := w.Validate(); err != nil {
			return err
		}
		var ok bool
		workloads[i], ok = harness.Sample(w, int64(f.sample), seed)
		drawn, several = drawn || ok, several || w.Referee().Instances > 1
	}
	if !several {
		return errors.New("--sample does not apply here, where each workload is one instance: leave it out")
	}
	if !drawn {
		l.say("--sample %d is no fewer than all the instances, so all are run", f.sample)
		f.sample = 0
	}
	return nil
}
