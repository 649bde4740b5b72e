package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// notes returns what a reader must know beside a section's table.
func (s *Section) notes() (notes []string) {
	all := s.All()
	add := func(when func(*Result) bool, note string) {
		if slices.ContainsFunc(all, when) {
			notes = append(notes, note)
		}
	}
	add(func(r *Result) bool { return r.Timed() && r.Kind == results.Replay }, "* A replay of stored games: this is not the time that it took to find them.")
	add(func(r *Result) bool { return r.Timed() && r.Disturbed }, "! Disturbed: an abandoned strategy may still have been running.")
	add(func(r *Result) bool { return r.Optimum == nil && r.Presumed != nil }, "? The least is only "+s.View.Presumed+".")
	if fits := s.describeGrowth(); fits != "" {
		notes = append(notes, fits)
	}
	for _, group := range s.ByStrategy() {
		notes = append(notes, s.strategyNotes(group)...)
	}
	return notes
}

// growth returns the fitted growth of each strategy's work, by name.
func (s *Section) growth() []results.Growth {
	var entries []results.Entry
	for _, r := range s.All() {
		entries = append(entries, r.Entry)
		entries[len(entries)-1].Strategy = r.Name
	}
	return results.FitGrowth(entries)
}

func (s *Section) describeGrowth() string {
	var parts []string
	for _, fits := range lists.GroupBy(s.growth(), func(g results.Growth) string { return g.Fit }) {
		strategies := lists.Map(fits, func(g results.Growth) string { return g.Strategy })
		law := fits[0].Fit
		if fits[0].Work == nil {
			law = "no law fits"
		}
		parts = append(parts, law+" for "+words.List(strategies))
	}
	if parts == nil {
		return ""
	}
	return fmt.Sprintf("Growth of work (n = %s): %s.", s.View.SizeName, strings.Join(parts, "; "))
}

// strategyNotes tells of one strategy's seeds, and of its first skip or failure.
func (s *Section) strategyNotes(group []*Result) (notes []string) {
	for _, r := range group[:1] {
		if len(r.Seeds) == 1 {
			notes = append(notes, r.Name+" is shown for one seed, so its place is not exact; --seeds N gives its range.")
		} else if len(r.Seeds) > 1 {
			mean, margin := r.seedMean()
			low, high := r.SeedRange()
			notes = append(notes, fmt.Sprintf("%s over %d seeds: mean total %.1f, range %.0f to %.0f, 95%% interval of the mean %.1f to %.1f. It is ranked by that mean; its row is for seed %d.",
				r.Name, len(r.Seeds), mean, low, high, mean-margin, mean+margin, r.Seeds[0].Seed))
		}
	}
	if r := group[0]; r.OK() && r.Interval != nil {
		notes = append(notes, fmt.Sprintf("%s: the 95%% interval for its mean over all instances is %.3f to %.3f.", r.Name, r.Interval.Low, r.Interval.High))
	}
	if rs := lists.Where(group, func(r *Result) bool { return r.NotRepeatable != "" }); len(rs) > 0 {
		notes = append(notes, rs[0].Name+" is not repeatable: "+rs[0].NotRepeatable+".")
	}
	if rs := lists.Where(group, func(r *Result) bool { return r.Timed() && r.Samples[0].Startup > 0 }); len(rs) > 0 {
		notes = append(notes, fmt.Sprintf("%s took %s to start, which its time leaves out.", rs[0].Name, words.Duration(rs[0].Samples[0].Startup)))
	}
	if rs := lists.Where(group, func(r *Result) bool { return r.Status == results.Skipped }); len(rs) > 0 {
		from := ""
		if s.Series != "" {
			from = " from size " + sizeOf(rs[0])
		}
		notes = append(notes, fmt.Sprintf("%s was skipped%s: %s.", rs[0].Name, from, rs[0].Reason))
	}
	if rs := lists.Where(group, func(r *Result) bool { return r.Status.Failed() }); len(rs) > 0 {
		notes = append(notes, describeFailure(rs[0].Name, rs[0].Entry))
	}
	return notes
}

func describeFailure(name string, e results.Entry) string {
	if e.Failure == nil {
		return fmt.Sprintf("%s failed (%s).", words.Visible(name), e.Status)
	}
	return fmt.Sprintf("%s failed (%s)%s:\n%s", words.Visible(name), words.Visible(e.Outcome()), e.Failure.On(), e.Failure.Details())
}
