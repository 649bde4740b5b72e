package reports

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
)

// A Source is a results document and a short name for it, which tells its entries
// from those of the same name in other documents.
type Source struct {
	Name     string
	Document *results.Document
}

// A section is what one table shows: a workload, or a series of workloads that
// differ only in size.
type section struct {
	puzzle string
	series string      // "" for a single workload
	steps  [][]*result // the results for each workload, smallest first
}

// all returns the results of every workload.
func (s *section) all() []*result { return slices.Concat(s.steps...) }

// byStrategy returns each strategy's results, in order of size.
func (s *section) byStrategy() [][]*result {
	return groupBy(s.all(), func(r *result) string { return r.name })
}

// groupBy keeps the order in which the keys first appear.
func groupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	index := map[K]int{}
	for _, item := range items {
		i, ok := index[key(item)]
		if !ok {
			i, index[key(item)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// merge sorts the entries of all sources into sections. Entries share a workload
// only if their params are the same.
func merge(sources []Source) []*section {
	all := collect(sources)
	slices.SortStableFunc(all, func(a, b *result) int {
		return slices.Index(results.Puzzles(), a.Puzzle) - slices.Index(results.Puzzles(), b.Puzzle)
	})
	type sectionKey struct {
		puzzle, series string
		params         results.Params
	}
	var sections []*section
	for _, group := range groupBy(all, func(r *result) sectionKey {
		if series, _ := r.Params.Series(); series != "" {
			return sectionKey{puzzle: r.Puzzle, series: series}
		}
		return sectionKey{puzzle: r.Puzzle, params: r.Params}
	}) {
		s := &section{puzzle: group[0].Puzzle, steps: groupBy(group, func(r *result) results.Params { return r.Params })}
		if len(s.steps) > 1 {
			s.series, _ = group[0].Params.Series()
		}
		slices.SortStableFunc(s.steps, func(a, b []*result) int { return cmp.Compare(a[0].size(), b[0].size()) })
		for _, step := range s.steps {
			shareOptimum(step)
		}
		markTimings(group)
		sections = append(sections, s)
	}
	assignStyles(sections)
	return sections
}

// collect gives every entry a name that no other source uses for the same puzzle.
func collect(sources []Source) (all []*result) {
	type owner struct{ puzzle, strategy string }
	owners := map[owner]map[int]bool{}
	var machines []results.Machine
	for i, source := range sources {
		machine := *cmp.Or(source.Document.Machine, &results.Machine{})
		if !slices.Contains(machines, machine) {
			machines = append(machines, machine)
		}
		for _, e := range source.Document.Results {
			all = append(all, &result{Entry: e, name: e.Strategy, source: i, machine: 1 + slices.Index(machines, machine)})
			key := owner{e.Puzzle, e.Strategy}
			if owners[key] == nil {
				owners[key] = map[int]bool{}
			}
			owners[key][i] = true
		}
	}
	for _, r := range all {
		if len(owners[owner{r.Puzzle, r.Strategy}]) > 1 {
			r.name = fmt.Sprintf("%s (%s)", r.Strategy, sourceName(sources, r.source))
		}
	}
	return all
}

func sourceName(sources []Source, i int) string {
	name := sources[i].Name
	if name == "" || slices.IndexFunc(sources, func(s Source) bool { return s.Name == name }) < i {
		name += fmt.Sprintf("#%d", i+1)
	}
	return name
}

// shareOptimum lets every result of a workload be measured against an optimum that
// any of them knows.
func shareOptimum(step []*result) {
	for _, knows := range step {
		for _, r := range step {
			if r.Optimum == nil && knows.Optimum != nil && (!r.ok() || r.Total.Cmp(knows.Optimum) >= 0) {
				r.Optimum = knows.Optimum
			}
		}
	}
}

// markTimings notes on each result how its timings' conditions differ from others'.
func markTimings(group []*result) {
	timed := slices.DeleteFunc(slices.Clone(group), func(r *result) bool { return !r.timed() })
	for _, r := range timed {
		if slices.ContainsFunc(timed, func(o *result) bool { return o.machine != r.machine }) {
			r.conditions = append(r.conditions, fmt.Sprintf("machine %d", r.machine))
		}
		if slices.ContainsFunc(timed, func(o *result) bool { return o.threads() != r.threads() }) {
			r.conditions = append(r.conditions, words.Count(r.threads(), "thread"))
		}
	}
}

// assignStyles gives each name one style: the first that no name shown beside it has.
func assignStyles(sections []*section) {
	var all []*result
	beside := map[string][]*section{}
	for _, s := range sections {
		all = append(all, s.all()...)
		for _, group := range s.byStrategy() {
			beside[group[0].name] = append(beside[group[0].name], s)
		}
	}
	styles := map[string]chart.Style{}
	for _, group := range groupBy(all, func(r *result) string { return r.name }) {
		taken := map[chart.Style]bool{}
		for _, s := range beside[group[0].name] {
			for _, r := range s.all() {
				if style, ok := styles[r.name]; ok {
					taken[style] = true
				}
			}
		}
		var style chart.Style
		for taken[style] {
			style++
		}
		styles[group[0].name] = style
		for _, r := range group {
			r.style = style
		}
	}
}
