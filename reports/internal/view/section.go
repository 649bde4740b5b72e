package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// A Section is what one table shows: a workload, or a series of workloads that
// differ only in size.
type Section struct {
	Puzzle   string
	Series   string      // "" for a single workload
	Steps    [][]*Result // the results for each workload, smallest first
	View     View
	Siblings []*Section // all the sections of its puzzle
	IsFirst  bool       // among those
}

// Title says what the section's workloads are.
func (s *Section) Title() string {
	if p := s.First().Params; p.Sample > 0 {
		return fmt.Sprintf("%s, sampled with the seed %d", s.View.Title(s), p.SampleSeed)
	}
	return s.View.Title(s)
}

// First returns a result of the first workload.
func (s *Section) First() *Result { return s.Steps[0][0] }

// Ranked returns the results of the first workload, best first.
func (s *Section) Ranked() []*Result { return s.Rank(s.Steps[0]) }

// Scored is Ranked without the results that have no score.
func (s *Section) Scored() []*Result { return lists.Where(s.Ranked(), (*Result).OK) }

// All returns the results of every workload.
func (s *Section) All() []*Result { return slices.Concat(s.Steps...) }

// ByStrategy returns each strategy's results, in order of size.
func (s *Section) ByStrategy() [][]*Result { return byName(s.All()) }

func byName(rs []*Result) [][]*Result { return lists.GroupBy(rs, nameOf) }

func resultsOf(sections []*Section) []*Result {
	return slices.Concat(lists.Map(sections, (*Section).All)...)
}

// Finishers returns the ranked results of the strategies that failed at no size, on the largest
// workload on which the most of those that count have a score.
func (s *Section) Finishers(counts func(*Result) bool) []*Result {
	failures := s.failureByName()
	finished := func(r *Result) bool { return r.OK() && failures[r.Name] == nil }
	var step []*Result
	most := 0
	for _, rs := range s.Steps {
		if n := len(lists.Where(rs, func(r *Result) bool { return finished(r) && counts(r) })); n >= most {
			step, most = rs, n
		}
	}
	return s.Rank(lists.Where(step, finished))
}

// Best returns the section with at most so many strategies: the best at the first size.
func (s *Section) Best(most int) *Section {
	if len(s.ByStrategy()) <= most {
		return s
	}
	ranked := byName(slices.Concat(lists.Map(s.Steps, s.Rank)...))
	names := lists.Map(ranked[:most], func(rs []*Result) string { return rs[0].Name })
	best := *s
	best.Steps = lists.Map(s.Steps, func(step []*Result) []*Result {
		return lists.Where(step, func(r *Result) bool { return slices.Contains(names, r.Name) })
	})
	best.Steps = slices.DeleteFunc(best.Steps, func(step []*Result) bool { return len(step) == 0 })
	return &best
}

// Rank returns results best first: by mean total over the seeds, worst case and, if the view says so,
// time. Those without a score come last.
func (s *Section) Rank(step []*Result) []*Result {
	return slices.SortedStableFunc(slices.Values(step), func(a, b *Result) int {
		if !a.OK() || !b.OK() {
			return cmp.Compare(a.standing(), b.standing())
		}
		order := cmp.Or(a.MeanTotal().Cmp(b.MeanTotal()), a.Worst.Cmp(b.Worst))
		if order == 0 && s.View.TiesByTime && a.Timed() && b.Timed() {
			return cmp.Compare(a.MedianTime(), b.MedianTime())
		}
		return order
	})
}

// standing puts results with a score first, then the failed, then the skipped.
func (r *Result) standing() int {
	switch {
	case r.OK():
		return 0
	case r.Status.Failed():
		return 1
	default:
		return 2
	}
}
