package numberley

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

func findings(s *view.Section) (sentences []string) {
	scored := s.Scored()
	if len(scored) == 0 {
		return nil
	}
	sentences = append(sentences, bestGuesser(scored, "overall"))
	if computed := lists.Where(scored, func(r *view.Result) bool { return r.Kind != results.Replay }); len(computed) > 0 && computed[0] != scored[0] {
		sentences = append(sentences, bestGuesser(computed, "of those that work their guesses out"))
	}
	sentences = append(sentences, view.Fastest(scored, ""))
	if openings := lists.GroupBy(scored, func(r *view.Result) string { return r.Opening }); len(openings) > 1 {
		parts := lists.Map(openings, func(group []*view.Result) string {
			return cmp.Or(group[0].Opening, "no fixed opening") + " for " + view.Names(group)
		})
		sentences = append(sentences, "The guessers open differently ("+strings.Join(parts, "; ")+
			"). The opening can explain much of a gap: --first gives them all the same one.")
	}
	return sentences
}

// bestGuesser names the best of ranked results, unless its lead could be luck.
func bestGuesser(rs []*view.Result, among string) string {
	best := rs[0]
	mean, _ := best.MeanAndSpread()
	score := fmt.Sprintf("%v guesses in all, %.4f a secret", best.Total, mean)
	if best.Exceeds() {
		score += fmt.Sprintf(", %v above the optimum", best.Excess())
	} else if best.Optimum != nil {
		score += ", which is the proven optimum"
	}
	if len(rs) == 1 {
		return fmt.Sprintf("%s takes %s.", best.Label(), score)
	}
	if tied := lists.Where(rs, func(r *view.Result) bool { return r.Total.Cmp(best.Total) == 0 }); len(tied) > 1 {
		return fmt.Sprintf("There is no single winner %s: %s tie with %s.", among, view.Names(tied), score)
	}
	_, bestHigh := best.SeedRange()
	for i, rival := range rs[1:] {
		if low, _ := rival.SeedRange(); low <= bestHigh {
			return fmt.Sprintf("There is no clear winner %s: the gap between %s (%v) and %s (%v) is within the spread of the seeds.", among, best.Name, best.Total, rival.Name, rival.Total)
		}
		if best.Params.Sample > 0 && (best.Interval == nil || rival.Interval == nil || rival.Interval.Low <= best.Interval.High) {
			return fmt.Sprintf("There is no clear winner %s: on so small a sample the intervals of %s (%v) and %s (%v) overlap.", among, best.Name, best.Total, rival.Name, rival.Total)
		}
		// One seed shows no spread, so a lead of under 2% is not trusted.
		if i == 0 && (len(best.Seeds) == 1 || len(rival.Seeds) == 1) && view.Float(rival.Total) < 1.02*view.Float(best.Total) {
			return fmt.Sprintf("There is no clear winner %s: %s (%v) and %s (%v) are close, and only one seed was tried; use --seeds.", among, best.Name, best.Total, rival.Name, rival.Total)
		}
	}
	next := rs[1]
	sentence := fmt.Sprintf("The best %s is %s, with %s. That is %v fewer than %s", among, best.Label(), score, new(big.Int).Sub(next.Total, best.Total), next.Label())
	if best.Thinks() && next.Thinks() {
		sentence += fmt.Sprintf(", at a cost of %s against %s", view.TimeCell(best), view.TimeCell(next))
	}
	return sentence + "."
}
