package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/gate"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/spf13/cobra"
)

func (l *lab) updateBaseline(cmd *cobra.Command, f *checkFlags) error {
	var old *results.Document
	if info, err := os.Stat(f.baseline); err == nil && info.Size() > 0 {
		if old, err = results.LoadFigures(f.baseline); err != nil {
			return fmt.Errorf("%w; it is left as it is: remove it to start afresh", err)
		}
		if err := refuse(cmd, "to a baseline that exists, which has its own", "seed"); err != nil {
			return err
		}
		f.run.Seed = old.Seed
	}
	if err := wholefile.Check(f.baseline); err != nil {
		return err
	}
	// With a bot or a games file, only the strategies named are recorded.
	filter := f.compare.Filter
	filter.Strategies = slices.Concat(filter.Strategies, f.outside.names())

	current, err := l.resultsToRecord(cmd, f, old, filter)
	if err != nil {
		return err
	}
	current.DefaultSet = len(filter.Strategies) == 0 && (f.results == "" || current.DefaultSet)
	baseline, err := gate.Update(old, current, filter, f.allowDrop)
	if _, failed := errors.AsType[*gate.FailedError](err); failed {
		return verdict(err)
	}
	if err == nil {
		err = baseline.Save(f.baseline)
	}
	if err != nil {
		return err
	}
	l.say("wrote %s with %s, skipped ones included", f.baseline, words.Count(len(baseline.Results), "entry"))
	if old != nil {
		l.sayWhatGotWorse(old, baseline)
	}
	return nil
}

// sayWhatGotWorse keeps an update from recording a regression unseen.
func (l *lab) sayWhatGotWorse(old, recorded *results.Document) {
	v, err := gate.Compare(old, recorded, gate.Options{})
	if err != nil {
		return // the two have nothing to compare
	}
	for _, f := range v.Findings {
		if f.Level == gate.Fail {
			l.say("it now accepts a regression: %s: %s from %s to %s", f.Key, f.Figure, f.Before, f.After)
		}
	}
}

// resultsToRecord reruns what the old baseline has, and runs what the command line
// adds to it.
func (l *lab) resultsToRecord(cmd *cobra.Command, f *checkFlags, old *results.Document, filter gate.Filter) (*results.Document, error) {
	if f.results != "" {
		return results.LoadFigures(f.results)
	}
	var jobs []bench.Job
	adds := old == nil || given(cmd, sizeFlagNames()...) != ""
	if old != nil {
		again := *old
		again.Results = slices.DeleteFunc(slices.Clone(old.Results), func(e results.Entry) bool {
			gone := e.Kind != results.Computed && !slices.Contains(append(l.builtIn.Names(e.Puzzle), f.outside.names()...), e.Strategy)
			return !filter.Admits(e.Key) || gone && f.allowDrop
		})
		if len(again.Results) > 0 {
			var err error
			again.DefaultSet = old.DefaultSet && len(filter.Strategies) == 0
			if jobs, err = l.rerun(f, &again, gate.Filter{}); err != nil {
				return nil, fmt.Errorf("%s: %w", f.baseline, err)
			}
		}
		recorded := func(name string) bool {
			return slices.ContainsFunc(old.Results, func(e results.Entry) bool { return filter.Admits(e.Key) && (name == "" || e.Strategy == name) })
		}
		adds = adds || !recorded("") || f.unused(jobs) != "" || slices.ContainsFunc(filter.Strategies, func(name string) bool { return !recorded(name) })
	}
	if adds {
		puzzle, err := f.puzzleToAdd(cmd)
		if err != nil {
			return nil, err
		}
		added, err := l.plan(cmd, puzzle, &f.workloads, &f.outside, filter.Strategies)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, slices.DeleteFunc(added, func(a bench.Job) bool {
			return slices.ContainsFunc(jobs, func(j bench.Job) bool { return j.Key() == a.Key() })
		})...)
	}
	return bench.Run(cmd.Context(), jobs, f.run)
}

// puzzleToAdd returns the puzzle that was named or that the flags point to, or "" for all.
func (f *checkFlags) puzzleToAdd(cmd *cobra.Command) (string, error) {
	pointedTo := slices.DeleteFunc(results.Puzzles(), func(puzzle string) bool {
		return given(cmd, slices.DeleteFunc(flagsOf(puzzle), func(flag string) bool { return flag == "seed" })...) == ""
	})
	switch {
	case f.compare.Puzzle != "":
		return f.compare.Puzzle, nil
	case len(pointedTo) == 1:
		return pointedTo[0], nil
	case len(f.outside.bots) > 0:
		return "", errors.New("name the puzzle that the bot solves, as in `check numberley --update …`")
	}
	return "", nil
}
