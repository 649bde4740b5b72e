package reports

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// findings says in plain sentences what a section shows.
func (s *section) findings() []string {
	var sentences []string
	if s.puzzle == results.Numberley {
		sentences = guesserFindings(where(ranked(s.steps[0]), (*result).ok))
	} else {
		sentences = append(s.solverFindings(), s.describeGrowth())
	}
	for _, group := range s.byStrategy() {
		if failed := where(group, func(r *result) bool { return r.Status.Failed() }); len(failed) > 0 {
			sentences = append(sentences, fmt.Sprintf("%s failed (%s), and has no score there.", failed[0].name, failed[0].Status))
		}
	}
	if sentences = slices.DeleteFunc(sentences, func(s string) bool { return s == "" }); len(sentences) == 0 {
		return []string{"No strategy was run."}
	}
	return sentences
}

func guesserFindings(scored []*result) (sentences []string) {
	if len(scored) == 0 {
		return nil
	}
	sentences = append(sentences, bestGuesser(scored, "overall"))
	if computed := where(scored, func(r *result) bool { return r.Kind != results.Replay }); len(computed) > 0 && computed[0] != scored[0] {
		sentences = append(sentences, bestGuesser(computed, "of those that work their guesses out"))
	}
	sentences = append(sentences, fastest(scored, ""))
	if openings := groupBy(scored, func(r *result) string { return r.Opening }); len(openings) > 1 {
		var parts []string
		for _, group := range openings {
			parts = append(parts, group[0].Opening+" for "+names(group))
		}
		sentences = append(sentences, "The guessers open differently ("+strings.Join(parts, "; ")+
			"). The opening can explain much of a gap: --first gives them all the same one.")
	}
	return sentences
}

// bestGuesser names the best of ranked results, unless its lead could be luck.
func bestGuesser(rs []*result, among string) string {
	best := rs[0]
	mean, _ := best.meanAndSpread()
	score := fmt.Sprintf("%v guesses in all, %.4f a secret", best.Total, mean)
	if best.exceeds() {
		score += fmt.Sprintf(", %v above the optimum", best.excess())
	} else if best.Optimum != nil {
		score += ", which is the proven optimum"
	}
	if len(rs) == 1 {
		return fmt.Sprintf("%s takes %s.", best.label(), score)
	}
	if tied := where(rs, func(r *result) bool { return r.Total.Cmp(best.Total) == 0 }); len(tied) > 1 {
		return fmt.Sprintf("There is no single winner %s: %s tie with %s.", among, names(tied), score)
	}
	_, bestHigh := best.seedRange()
	for i, rival := range rs[1:] {
		if low, _ := rival.seedRange(); low <= bestHigh {
			return fmt.Sprintf("There is no clear winner %s: the gap between %s (%v) and %s (%v) is within the spread of the seeds.", among, best.name, best.Total, rival.name, rival.Total)
		}
		// One seed shows no spread, so a lead of under 2% is not trusted.
		if i == 0 && (len(best.Seeds) == 1 || len(rival.Seeds) == 1) && float(rival.Total) < 1.02*float(best.Total) {
			return fmt.Sprintf("There is no clear winner %s: %s (%v) and %s (%v) are close, and only one seed was tried; use --seeds.", among, best.name, best.Total, rival.name, rival.Total)
		}
	}
	next := rs[1]
	sentence := fmt.Sprintf("The best %s is %s, with %s. That is %v fewer than %s", among, best.label(), score, new(big.Int).Sub(next.Total, best.Total), next.label())
	if best.thinks() && next.thinks() {
		sentence += fmt.Sprintf(", at a cost of %s against %s", timeCell(best), timeCell(next))
	}
	return sentence + "."
}

// fastest names the quickest of a workload's results, unless its lead could be noise.
func fastest(step []*result, on string) string {
	rs := where(step, (*result).thinks)
	if len(rs) < 2 {
		return ""
	}
	if slices.ContainsFunc(rs, func(r *result) bool {
		return r.machine != rs[0].machine || r.threads() != rs[0].threads() || r.Disturbed
	}) {
		return "The timings were not all taken under the same conditions, so none is named the fastest."
	}
	slices.SortStableFunc(rs, func(a, b *result) int { return cmp.Compare(a.medianTime(), b.medianTime()) })
	best, next := rs[0], rs[1]
	_, _, bestHigh := best.times()
	nextLow, _, _ := next.times()
	ratio := next.medianTime() / max(best.medianTime(), 1)
	// Fewer than three samples show little of the spread, so then the lead must be wide.
	if bestHigh >= nextLow || min(len(best.Samples), len(next.Samples)) < 3 && ratio < 2 {
		return fmt.Sprintf("There is no clear fastest%s: the samples cannot tell %s (%s) from %s (%s).", on, best.name, timeCell(best), next.name, timeCell(next))
	}
	return fmt.Sprintf("The fastest%s is %s, at %s: %s times as fast as %s.", on, best.name, timeCell(best), words.Amount(ratio), next.name)
}

// solverFindings compares the solvers on the largest workload that most of them solved.
func (s *section) solverFindings() (sentences []string) {
	var scored []*result
	for _, step := range s.steps {
		if rs := where(step, (*result).ok); len(rs) >= len(scored) {
			scored = rs
		}
	}
	if len(scored) == 0 {
		return nil
	}
	on := ""
	if s.series != "" && s.puzzle == results.Hanoi {
		on = " with " + words.Count(scored[0].Params.Disks, "disk")
	} else if s.series != "" {
		on = " at size " + sizeOf(scored[0])
	}
	if best := where(scored, func(r *result) bool { return r.excess() != nil && !r.exceeds() }); len(best) > 0 {
		least := "the least possible"
		if best[0].Optimum == nil {
			least = "presumed optimal"
		}
		sentences = append(sentences, fmt.Sprintf("The %s%s come to %v, %s, for %s.", s.unit(), on, best[0].Total, least, names(best)))
	}
	for _, r := range where(scored, (*result).exceeds) {
		sentence := fmt.Sprintf("%s takes %v more than the least%s", r.name, r.excess(), on)
		if r.Instances > 1 {
			sentence += fmt.Sprintf(", being too long on %d of %d instances", r.Longer, r.Instances)
		}
		sentences = append(sentences, sentence+".")
	}
	return append(sentences, fastest(scored, on))
}
