package gate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Filter narrows a check. The zero Filter admits everything.
type Filter struct {
	Puzzle     string
	Strategies []string
}

// Admits reports whether an entry passes the filter.
func (f Filter) Admits(k results.Key) bool {
	return (f.Puzzle == "" || f.Puzzle == k.Puzzle) &&
		(len(f.Strategies) == 0 || slices.Contains(f.Strategies, k.Strategy))
}

func (f Filter) admitted(entries []results.Entry) []results.Entry {
	return lists.Where(entries, func(e results.Entry) bool { return f.Admits(e.Key) })
}

// checkMatches returns an error unless the filter's puzzle and each of its strategies have an entry.
func (f Filter) checkMatches(entries []results.Entry) error {
	var known []string
	for _, e := range (Filter{Puzzle: f.Puzzle}).admitted(entries) {
		known = lists.AppendNew(known, e.Strategy)
	}
	if len(known) == 0 {
		return fmt.Errorf("nothing to compare: there is no entry for %s", f.Puzzle)
	}
	for _, name := range f.Strategies {
		if !slices.Contains(known, name) {
			return fmt.Errorf("nothing to compare: the filter matches no entry: %w",
				words.Unknown("strategy", name, known))
		}
	}
	return nil
}

// Options tune [Compare].
type Options struct {
	Filter
	Strict        bool    // what would be a note to update the baseline fails too
	WorkTolerance float64 // a change in work up to this percentage is no change
}

// Usable returns an error if a document cannot take part in a comparison.
func Usable(d *results.Document) error {
	if d.Incomplete {
		return errors.New("it is incomplete, from a run that was interrupted: make it again")
	}
	if len(d.Results) == 0 {
		return errors.New("it is empty: it has no entries to compare")
	}
	return nil
}

// Compare checks every exact figure against a baseline. It ignores timings.
func Compare(baseline, current *results.Document, options Options) (*Verdict, error) {
	if err := Usable(baseline); err != nil {
		return nil, fmt.Errorf("the baseline: %w", err)
	}
	if current.Incomplete {
		return nil, fmt.Errorf("the new results: %w", Usable(current))
	}
	if err := options.checkMatches(baseline.Results); err != nil {
		return nil, err
	}
	before := options.admitted(baseline.Results)
	after := map[results.Key]results.Entry{}
	for _, e := range current.Results {
		after[e.Key] = e
	}

	v := new(Verdict)
	for _, old := range before {
		now, ok := after[old.Key]
		delete(after, old.Key)
		if !ok {
			const gone = "the strategy is gone, or no longer runs on this workload"
			v.Findings = append(v.Findings, Finding{old.Key, Fail, "entry", string(old.Status), "missing", gone})
		} else if err := checkComparable(old, now, baseline.Seed, current.Seed); err != nil {
			return nil, err
		} else {
			v.addPair(old, now, options)
		}
		if old.Status != results.Skipped || now.Status != results.Skipped {
			v.Compared++
		}
	}
	if v.Compared == 0 {
		return nil, errors.New("nothing to compare: every entry is skipped")
	}
	for _, e := range options.admitted(current.Results) {
		if _, isNew := after[e.Key]; isNew && e.Status.Failed() {
			v.Findings = append(v.Findings, failure(e, "absent"))
		} else if isNew && baseline.DefaultSet && sharesWorkload(before, e) {
			v.Findings = append(v.Findings, Finding{e.Key, Note, "entry", "absent", string(e.Status), "a new strategy"})
		}
	}
	v.concludeExact(options.Strict)
	return v, nil
}

// checkComparable returns an error if two entries with one key are not of the same run, or cannot be true.
func checkComparable(old, now results.Entry, oldSeed, newSeed uint64) error {
	if old.Params != now.Params {
		return fmt.Errorf("%q has other params in the two documents, so they cannot be compared", old.Key)
	}
	if len(old.Seeds) > 0 && oldSeed != newSeed {
		return fmt.Errorf("%q was run with the seeds %d and %d, so the results cannot be compared",
			old.Key, oldSeed, newSeed)
	}
	return checkPossible(old, now)
}

// addPair adds the findings on a baseline's entry and its new one.
func (v *Verdict) addPair(old, now results.Entry, options Options) {
	if now.Optimum == nil && old.Optimum != nil && len(options.Strategies) > 0 {
		now.Optimum, now.Presumed = old.Optimum, nil // the strategy that proves it may have been left out
	}
	v.Findings = append(v.Findings, compareEntry(old, now, options.WorkTolerance)...)
	v.noteReading(old, now)
}

// CompareSaved is Compare for two saved documents, which must share a workload.
func CompareSaved(baseline, current *results.Document, options Options) (*Verdict, error) {
	if err := Usable(current); err != nil {
		return nil, fmt.Errorf("the new results: %w", err)
	}
	isShared := func(e results.Entry) bool {
		return (Filter{Puzzle: options.Puzzle}).Admits(e.Key) && sharesWorkload(baseline.Results, e)
	}
	if Usable(baseline) == nil && !slices.ContainsFunc(current.Results, isShared) {
		return nil, errors.New("nothing to compare: the two files have no workload in common")
	}
	return Compare(baseline, current, options)
}

func sharesWorkload(entries []results.Entry, e results.Entry) bool {
	return slices.ContainsFunc(entries, func(other results.Entry) bool { return other.WorkloadID() == e.WorkloadID() })
}

// concludeExact gives the verdict on a baseline.
func (v *Verdict) concludeExact(strict bool) {
	compared := words.Count(v.Compared, "entry") + " compared"
	summaries := Summaries{Pass: compared + "; nothing changed", Fail: "a regression; " + compared}
	summaries.Strict = "nothing got worse, but --strict wants the baseline current: run with --update; " + compared
	if v.has(Note) {
		summaries.Pass = compared + "; nothing got worse, but the baseline is out of date: run with --update"
	}
	v.conclude(summaries, strict)
}
