package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
	"github.com/spf13/cobra"
)

// workloadFlags say what strategies are run on.
type workloadFlags struct {
	rules         ruleFlags
	fewest, most  int // disks
	pegs, maxSize int
	pairs, growth bool
	caseFiles     []string
	cases         []bench.BucketCases
}

// flagsOf returns the flags that concern only one puzzle.
func flagsOf(puzzle string) []string {
	switch puzzle {
	case results.Numberley:
		return append(ruleFlagNames(), "games", "seed", "seeds")
	case results.Hanoi:
		return []string{"disks", "pegs", "pairs"}
	}
	return []string{"max-size", "growth", "cases"}
}

func (f *workloadFlags) add(cmd *cobra.Command) {
	f.rules.add(cmd)
	f.rules.addMaxTurns(cmd)
	cmd.Flags().Var(&value{"N|A..B", "", f.parseDisks}, "disks", "Hanoi: the number of disks, or a range such as 1..22")
	f.pegs = 3
	addCount(cmd, &f.pegs, "pegs", hanoi.MaxPegs, "Hanoi: the number of pegs")
	cmd.Flags().BoolVar(&f.pairs, "pairs", false, "Hanoi: every position to every position, on three pegs")
	addCount(cmd, &f.maxSize, "max-size", 1<<30, "buckets: every pair of sizes and every goal up to this")
	cmd.Flags().BoolVar(&f.growth, "growth", false, "buckets: the growth series, with sizes from 10 to 10^18")
	cmd.Flags().StringArrayVar(&f.caseFiles, "cases", nil, "buckets: the cases in this CSV `file`, with the columns one,two,goal,start")
}

func (f *workloadFlags) parseDisks(text string) error {
	if m := regexp.MustCompile(`^(\d{1,9})(?:(?:\.\.|-)(\d{1,9}))?$`).FindStringSubmatch(text); m != nil {
		f.fewest, _ = strconv.Atoi(m[1])
		f.most, _ = strconv.Atoi(cmp.Or(m[2], m[1]))
	}
	if f.fewest < 1 || f.fewest > f.most || f.most > hanoi.MaxDisks {
		return fmt.Errorf("it must be a number or an ascending range such as 1..22, from 1 to the limit of %d", hanoi.MaxDisks)
	}
	return nil
}

func (l *lab) readCases(f *workloadFlags) error {
	for _, path := range f.caseFiles {
		cases, err := bench.ReadCases(path, l.note)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(f.cases, func(other bench.BucketCases) bool { return slices.Equal(other, cases) }) {
			return fmt.Errorf("--cases %s: the same cases are given twice", path)
		}
		f.cases = append(f.cases, cases)
	}
	return nil
}

// workloads returns those of a puzzle. Bots get smaller ones by default.
func (f *workloadFlags) workloads(cmd *cobra.Command, puzzle string, bots bool) (workloads []bench.Workload, err error) {
	switch puzzle {
	case results.Numberley:
		w, err := f.rules.workload(cmd)
		return []bench.Workload{w}, err
	case results.Hanoi:
		return f.towers(cmd, bots), nil
	}
	if f.maxSize > 0 {
		workloads = append(workloads, bench.BucketSweep{MaxSize: f.maxSize})
	}
	if f.growth {
		workloads = append(workloads, bench.GrowthSeries()...)
	}
	for _, cases := range f.cases {
		workloads = append(workloads, cases)
	}
	switch {
	case workloads != nil:
		return workloads, nil
	case bots:
		return []bench.Workload{bench.BucketSweep{MaxSize: 30}}, nil
	}
	return bench.DefaultWorkloads(puzzle), nil
}

func (f *workloadFlags) towers(cmd *cobra.Command, bots bool) (workloads []bench.Workload) {
	fewest, most := f.fewest, f.most
	switch {
	case most > 0:
	case f.pairs:
		fewest, most = 5, 5
	case f.pegs > 3:
		fewest, most = 1, 10
	case bots:
		fewest, most = 1, 16
	case cmd.Flags().Changed("pegs"):
		fewest, most = 1, 22
	default:
		return bench.DefaultWorkloads(results.Hanoi)
	}
	for disks := fewest; disks <= most; disks++ {
		workloads = append(workloads, bench.Hanoi{Disks: disks, Pegs: f.pegs, Pairs: f.pairs})
	}
	return workloads
}

// plan returns the jobs for a puzzle, or for all if it is "", with the named
// strategies or else all that suit. Outsiders must have been resolved, and always run.
func (l *lab) plan(cmd *cobra.Command, puzzle string, f *workloadFlags, outside *outsideFlags, names []string) ([]bench.Job, error) {
	var workloads []bench.Workload
	for _, p := range results.Puzzles() {
		if puzzle != "" && p != puzzle {
			if err := refuse(cmd, "to "+puzzle, flagsOf(p)...); err != nil {
				return nil, err
			}
			continue
		}
		more, err := f.workloads(cmd, p, len(outside.bots) > 0)
		if err != nil {
			return nil, err
		}
		workloads = append(workloads, more...)
	}
	lineup, err := l.lineup(outside, workloads[0], nil)
	if err != nil {
		return nil, err
	}
	if len(names) > 0 {
		names = slices.Concat(names, outside.names())
	}
	jobs, err := bench.Plan(workloads, lineup, names...)
	if err != nil {
		return nil, err
	}
	for _, p := range results.Puzzles() {
		if !slices.ContainsFunc(jobs, func(j bench.Job) bool { return j.Key().Puzzle == p }) {
			if err := refuse(cmd, "here: none of the strategies is for "+p, flagsOf(p)...); err != nil {
				return nil, err
			}
		}
	}
	if !slices.ContainsFunc(jobs, func(j bench.Job) bool { return j.Skipped() == "" }) {
		return nil, errors.New("nothing is left to run: " + jobs[0].Key().Strategy + " on " + jobs[0].Key().Workload + " is skipped: " + jobs[0].Skipped())
	}
	return jobs, nil
}
