package gate

import (
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
)

// Sources are what entries can be rerun with. A document never says what to start
// or to read: the caller supplies it all. Each field may be left out.
type Sources struct {
	Puzzles []harness.Puzzle    // beside the built-in ones
	Cases   []bench.BucketCases // that entries were run on

	// Strategies returns the strategies for a workload, in place of its puzzle's own.
	Strategies func(bench.Workload) ([]harness.Strategy, error)
}

// find returns an entry's workload, and the strategies for it.
func (s Sources) find(e results.Entry) (w harness.Workload, strategies []harness.Strategy, err error) {
	puzzles := slices.Concat(s.Puzzles, bench.Puzzles())
	w, err = harness.WorkloadOf(e, puzzles,
		lists.Map(s.Cases, func(c bench.BucketCases) harness.Workload { return c })...)
	switch {
	case err != nil:
	case s.Strategies != nil:
		strategies, err = s.Strategies(w)
	default:
		at := slices.IndexFunc(puzzles, func(p harness.Puzzle) bool { return p.Name() == e.Puzzle })
		strategies = puzzles[at].Strategies()
	}
	return w, strategies, err
}

// Jobs returns the jobs that make a baseline's entries again, and if it was made
// with the default set, those of any new strategies. A computed entry whose
// strategy is gone gets no job, so that Compare finds it missing. A bot, a games
// file or a cases file that the sources lack is an error.
func Jobs(baseline *results.Document, filter Filter, sources Sources) ([]harness.Job, error) {
	if err := Usable(baseline); err != nil {
		return nil, fmt.Errorf("the baseline: %w", err)
	}
	if err := filter.checkMatches(baseline.Results); err != nil {
		return nil, err
	}
	var jobs []harness.Job
	for _, group := range lists.GroupBy(filter.admitted(baseline.Results), results.Entry.WorkloadID) {
		more, err := sources.jobs(group, baseline.DefaultSet)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, more...)
	}
	return lists.Where(jobs, func(j harness.Job) bool { return filter.Admits(j.Key()) }), nil
}

// jobs returns the jobs for the entries of one workload.
func (s Sources) jobs(entries []results.Entry, defaultSet bool) ([]harness.Job, error) {
	w, strategies, err := s.find(entries[0])
	if err != nil {
		return nil, err
	}
	// A formula is all in its entry, and is only arithmetic.
	for _, e := range entries {
		if e.Formula != "" && !slices.Contains(harness.Names(strategies, e.Puzzle), e.Strategy) {
			again, err := bench.StrategiesFrom(w,
				[]outside.Spec{{Kind: outside.Score, Name: e.Strategy, Words: []string{e.Formula}}})
			if err != nil {
				return nil, fmt.Errorf("%q: %w", e.Key, err)
			}
			strategies = slices.Concat(strategies, again)
		}
	}
	// Naming a strategy can run it past its limit, so only those that ran before are named.
	var ran, skipped []string
	for _, e := range entries {
		switch known := slices.Contains(harness.Names(strategies, e.Puzzle), e.Strategy); {
		case e.Objective != "" || e.LowerBound != nil:
			return nil, fmt.Errorf("%q comes from `optimize --objective` or `--budget`, which check does not rerun: "+
				"run that again, and give its results with --results", e.Key)
		case !known && e.Kind.IsProgram():
			return nil, fmt.Errorf("%q is a %s, and a file never starts a program: "+
				"give it with --%[2]s '%s=COMMAND', or leave it out with --strategy", e.Key, e.Kind, e.Strategy)
		case !known && e.Kind == results.Replay:
			return nil, fmt.Errorf(
				"%q replays a games file: give it with --games '%s=FILE', or leave it out with --strategy",
				e.Key, e.Strategy)
		case e.Status == results.Skipped:
			skipped = append(skipped, e.Strategy)
		default:
			ran = append(ran, e.Strategy)
		}
	}
	unnamed := lists.Where(harness.Jobs(w, strategies), func(j harness.Job) bool {
		return defaultSet || slices.Contains(skipped, j.Key().Strategy)
	})
	return distinct(slices.Concat(named(w, strategies, ran), unnamed, named(w, strategies, skipped))), nil
}

// distinct keeps the first of the jobs that make the same entry.
func distinct(jobs []harness.Job) []harness.Job {
	return lists.FirstOfEach(jobs, harness.Job.Key)
}

func named(w harness.Workload, strategies []harness.Strategy, names []string) []harness.Job {
	if len(names) == 0 {
		return nil
	}
	return harness.Jobs(w, strategies, names...)
}
