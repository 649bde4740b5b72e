package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// Findings says in plain sentences what a section shows.
func (s *Section) Findings() []string {
	sentences := append(s.View.Findings(s), s.describeGrowth())
	for _, group := range s.ByStrategy() {
		if failed := lists.Where(group, func(r *Result) bool { return r.Status.Failed() }); len(failed) > 0 {
			sentences = append(sentences, fmt.Sprintf("%s failed (%s), and has no score there.", failed[0].Name, failed[0].Status))
		}
	}
	sentences = slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
	if len(sentences) == 0 {
		return []string{"No strategy was run."}
	}
	return sentences
}

// Fastest names the quickest of a workload's results, unless its lead could be noise.
func Fastest(step []*Result, on string) string {
	rs := lists.Where(step, (*Result).Thinks)
	if len(rs) < 2 {
		return ""
	}
	if slices.ContainsFunc(rs, func(r *Result) bool {
		return r.Machine != rs[0].Machine || r.Threads() != rs[0].Threads() || r.Disturbed
	}) {
		return "The timings were not all taken under the same conditions, so none is named the fastest."
	}
	slices.SortStableFunc(rs, func(a, b *Result) int { return cmp.Compare(a.MedianTime(), b.MedianTime()) })
	best, next := rs[0], rs[1]
	_, _, bestHigh := best.Times()
	nextLow, _, _ := next.Times()
	ratio := next.MedianTime() / max(best.MedianTime(), 1)
	// Fewer than three samples show little of the spread, so then the lead must be wide.
	if bestHigh >= nextLow || min(len(best.Samples), len(next.Samples)) < 3 && ratio < 2 {
		return fmt.Sprintf("There is no clear fastest%s: the samples cannot tell %s (%s) from %s (%s).", on, best.Name, TimeCell(best), next.Name, TimeCell(next))
	}
	return fmt.Sprintf("The fastest%s is %s, at %s: %s times as fast as %s.", on, best.Name, TimeCell(best), words.Amount(ratio), next.Name)
}

// solverFindings compares the solvers on the largest workload that most of them solved.
func (s *Section) solverFindings() (sentences []string) {
	var scored []*Result
	for _, step := range s.Steps {
		if rs := lists.Where(step, (*Result).OK); len(rs) >= len(scored) {
			scored = rs
		}
	}
	if len(scored) == 0 {
		return nil
	}
	on := ""
	if s.Series != "" {
		on = " " + s.View.At(scored[0])
	}
	if best := lists.Where(scored, func(r *Result) bool { return r.Excess() != nil && !r.Exceeds() }); len(best) > 0 {
		least := "the least possible"
		if best[0].Optimum == nil {
			least = "presumed optimal"
		}
		sentences = append(sentences, fmt.Sprintf("The %s%s come to %v, %s, for %s.", s.View.Unit, on, best[0].Total, least, Names(best)))
	}
	for _, r := range lists.Where(scored, (*Result).Exceeds) {
		sentence := fmt.Sprintf("%s takes %v more than the least%s", r.Name, r.Excess(), on)
		if r.Instances > 1 && r.Longer > 0 {
			sentence += fmt.Sprintf(", being too long on %d of %d instances", r.Longer, r.Instances)
		}
		sentences = append(sentences, sentence+".")
	}
	return append(sentences, Fastest(scored, on))
}
