package gate

import (
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
)

// Sources are what entries can be rerun with. A document never says what to start
// or to read: the caller supplies it all.
type Sources struct {
	// Lineup returns the strategies for a workload. If nil, they are the built-in ones.
	Lineup func(bench.Workload) (bench.Lineup, error)
	Cases  []bench.BucketCases
}

// Jobs returns the jobs that make a baseline's entries again, and if it was made
// with the default set, those of any new strategies. A computed entry whose
// strategy is gone gets no job, so that Compare finds it missing. A bot, a games
// file or a cases file that the sources lack is an error.
func Jobs(baseline *results.Document, filter Filter, sources Sources) ([]bench.Job, error) {
	if err := Usable(baseline); err != nil {
		return nil, fmt.Errorf("the baseline: %w", err)
	}
	entries, err := filter.apply(baseline.Results)
	if err != nil {
		return nil, err
	}
	var jobs []bench.Job
	for len(entries) > 0 {
		first := entries[0]
		var group []results.Entry
		entries = slices.DeleteFunc(entries, func(e results.Entry) bool {
			if e.Puzzle == first.Puzzle && e.Workload == first.Workload {
				group = append(group, e)
				return true
			}
			return false
		})
		more, err := sources.jobs(group, baseline.DefaultSet, filter)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, more...)
	}
	return jobs, nil
}

// jobs returns the jobs for the entries of one workload.
func (s Sources) jobs(entries []results.Entry, defaultSet bool, filter Filter) ([]bench.Job, error) {
	w, err := bench.WorkloadOf(entries[0], s.Cases...)
	if err != nil {
		return nil, err
	}
	lineup := bench.BuiltIn()
	if s.Lineup != nil {
		if lineup, err = s.Lineup(w); err != nil {
			return nil, err
		}
	}
	// Naming a guesser runs it past its limit, so only those that ran before are named.
	var ran, skipped []string
	for _, e := range entries {
		switch known := slices.Contains(lineup.Names(e.Puzzle), e.Strategy); {
		case !known && e.Kind == results.Bot:
			return nil, fmt.Errorf("%q is a bot, and a file never starts a program: give it with --bot '%s=COMMAND', or leave it out with --strategy", e.Key, e.Strategy)
		case !known && e.Kind == results.Replay:
			return nil, fmt.Errorf("%q replays a games file: give it with --games '%s=FILE', or leave it out with --strategy", e.Key, e.Strategy)
		case e.Status == results.Skipped:
			skipped = append(skipped, e.Strategy)
		default:
			ran = append(ran, e.Strategy)
		}
	}
	var jobs []bench.Job
	planned := map[string]bool{}
	add := func(more []bench.Job, wanted func(name string) bool) {
		for _, job := range more {
			if name := job.Key().Strategy; !planned[name] && filter.Admits(job.Key()) && wanted(name) {
				jobs, planned[name] = append(jobs, job), true
			}
		}
	}
	if len(ran) > 0 {
		add(bench.Jobs(w, lineup, ran...), func(string) bool { return true })
	}
	add(bench.Jobs(w, lineup), func(name string) bool { return defaultSet || slices.Contains(skipped, name) })
	if len(skipped) > 0 {
		add(bench.Jobs(w, lineup, skipped...), func(string) bool { return true })
	}
	return jobs, nil
}
