package main

import (
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/spf13/cobra"
)

// plan returns the jobs for a puzzle, or for all if it is "", with the named strategies
// or else all that suit. The outside strategies always run.
func (l *lab) plan(cmd *cobra.Command, puzzle string, f *workloadFlags, from *outsideFlags, names []string) ([]bench.Job, error) {
	purpose := harness.ForGo
	if len(from.bots) > 0 {
		purpose = harness.ForPrograms
	}
	var workloads []bench.Workload
	strategies := l.builtIn.Strategies()
	for _, p := range bench.Puzzles() {
		flags := flagsOf(p.Name())
		if puzzle != "" && p.Name() != puzzle {
			if err := refuse(cmd, "to "+puzzle, flags.names()...); err != nil {
				return nil, err
			}
			continue
		}
		chosen := p.Defaults(purpose)
		if flags.workloads != nil {
			asked, err := flags.workloads(f, cmd, purpose)
			if err != nil {
				return nil, err
			}
			if asked != nil {
				chosen = asked
			}
		}
		adopted, err := outside.For(chosen[0], bench.Puzzles(), from.strategies)
		if err != nil {
			return nil, err
		}
		workloads, strategies = append(workloads, chosen...), append(strategies, adopted...)
	}
	if len(names) > 0 {
		names = slices.Concat(names, outside.Names(from.strategies))
	}
	jobs, err := harness.Plan(workloads, strategies, names...)
	if err != nil {
		return nil, err
	}
	for _, p := range results.Puzzles() {
		if !slices.ContainsFunc(jobs, func(j bench.Job) bool { return j.Key().Puzzle == p }) {
			if err := refuse(cmd, "here: none of the strategies is for "+p, flagsOf(p).names()...); err != nil {
				return nil, err
			}
		}
	}
	if !slices.ContainsFunc(jobs, func(j bench.Job) bool { return j.Skipped() == "" }) {
		return nil, fmt.Errorf("nothing is left to run: %s on %s is skipped: %s", jobs[0].Key().Strategy, jobs[0].Key().Workload, jobs[0].Skipped())
	}
	return jobs, nil
}
