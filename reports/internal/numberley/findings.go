package numberley

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

// mean is over all the seeds that were tried, too.
func mean(r *view.Result) float64 { return r.SeedsTotal() / float64(r.Instances) }

// means returns a function that writes a mean with enough decimals to tell those of some
// results, and their optimum, apart.
func means(rs ...*view.Result) func(float64) string {
	all := lists.Map(rs, mean)
	if rs[0].Optimum != nil {
		all = append(all, bestMean(rs[0]))
	}
	decimals := words.Decimals(all...)
	return func(mean float64) string { return strconv.FormatFloat(mean, 'f', decimals, 64) }
}

func bestMean(r *view.Result) float64 { return view.Float(r.Optimum) / float64(r.Instances) }

// onAverage says over what a mean is taken.
func onAverage(r *view.Result) string {
	if r.Params.Sample > 0 {
		return "guesses on average over a sample of " + words.Many(float64(r.Instances), "secret")
	}
	return "guesses on average"
}

// bestPossible is the sentence that sets a result beside the optimum, after a space, or "".
// If the two are equal, the sentence begins with the given subject.
func bestPossible(r *view.Result, subject string, show func(float64) string) string {
	switch {
	case r.Optimum == nil:
		return ""
	case mean(r) != bestMean(r):
		return " The best possible is " + show(bestMean(r)) + "."
	}
	return " " + subject + " is the best possible."
}

// overSeeds says, after a space, whose means are over several seeds, since the table has only the first.
func overSeeds(rs ...*view.Result) (text string) {
	for _, r := range lists.Where(rs, func(r *view.Result) bool { return len(r.Seeds) > 1 }) {
		text += fmt.Sprintf(" The figure for %s is the mean of %d seeds.", r.Name, len(r.Seeds))
	}
	return text
}

func headline(r *view.Result) view.Answer {
	show := means(r)
	longest := cmp.Or(overSeeds(r), fmt.Sprintf(" Its longest game takes %v.", r.Worst))
	return view.Answer{
		Sentence: fmt.Sprintf("%s needs %s %s.%s%s",
			r.Subject(), show(mean(r)), onAverage(r), bestPossible(r, "That", show), longest),
		Figure: show(mean(r)), Unit: "guesses on average for " + r.Name,
	}
}

func contest(sections []*view.Section) *view.Answer {
	return view.Contest(sections, "Minimax against entropy", [2]string{"minimax", "entropy"},
		func(a, b *view.Result) view.Answer {
			if mean(b) < mean(a) {
				a, b = b, a
			}
			answer := view.Answer{Sentence: compare(a, b), Figure: "A tie"}
			switch saved := 100 * (1 - mean(a)/mean(b)); {
			case saved == 0:
			case doubt(a, b) != "":
				answer.Figure = "Too close to call"
			default:
				answer.Figure = strconv.FormatFloat(saved, 'g', 2, 64) + "%"
				answer.Unit = "fewer guesses for " + a.Name
			}
			answer.ChartScores([]*view.Result{a, b})
			return answer
		})
}

// compare sets a result beside one that is no better.
func compare(a, b *view.Result) string {
	show := means(a, b)
	if mean(a) == mean(b) {
		return fmt.Sprintf("%s and %s both need %s %s.%s",
			a.Subject(), b.Name, show(mean(a)), onAverage(a), bestPossible(a, "That", show)+overSeeds(a, b))
	}
	best := bestPossible(a, a.Subject()+"'s", show) + overSeeds(a, b)
	return fmt.Sprintf("%s needs %s %s and %s %s.%s%s",
		a.Subject(), show(mean(a)), onAverage(a), b.Name, show(mean(b)), best, doubt(a, b))
}

// doubt says, after a space, why one result's lead over another could be luck, or returns "".
func doubt(best, rival *view.Result) string {
	_, bestHigh := best.SeedRange()
	switch low, _ := rival.SeedRange(); {
	case low <= bestHigh:
		return " The gap is within the spread of the seeds."
	case best.Params.Sample > 0 &&
		(best.Interval == nil || rival.Interval == nil || rival.Interval.Low <= best.Interval.High):
		return " The sample is too small to tell them apart."
	// One seed shows no spread, so a lead of under 2% is not trusted.
	case (len(best.Seeds) == 1 || len(rival.Seeds) == 1) && view.Float(rival.Total) < 1.02*view.Float(best.Total):
		return " Only one seed was tried, so the gap may be luck; --seeds tries more."
	}
	return ""
}

func findings(s *view.Section) (sentences []string) {
	scored := s.Scored()
	// A replay of the optimum says nothing that the best possible does not.
	isComputed := func(r *view.Result) bool {
		return r.Own || r.Kind != results.Replay
	}
	if computed := lists.Where(scored, isComputed); len(computed) > 0 {
		scored = computed
	}
	if len(scored) == 0 {
		return nil
	}
	sentences = []string{leaders(scored)}
	if len(scored) > 1 && scored[0].TimedSolving() && scored[1].TimedSolving() {
		if fast, slow, doubt := view.CompareTimes(scored[0], scored[1]); doubt == "" {
			sentences = append(sentences,
				fmt.Sprintf("%s is %s times as fast as %s.", fast.Subject(), view.SpeedRatio(fast, slow), slow.Name))
		}
	}
	if len(lists.GroupBy(scored, func(r *view.Result) string { return r.Opening })) > 1 {
		sentences = append(sentences, "The guessers do not all open alike, which can explain much of a gap; "+
			"--first gives all the same opening.")
	}
	return sentences
}

// leaders describes the first two of some ranked results, or all that tie for first.
func leaders(rs []*view.Result) string {
	tied := lists.Where(rs, func(r *view.Result) bool { return mean(r) == mean(rs[0]) })
	switch show := means(rs[0]); {
	case len(rs) == 1:
		return headline(rs[0]).Sentence
	case len(tied) > 2:
		return fmt.Sprintf("%s all need %s %s.%s",
			view.Subjects(tied), show(mean(rs[0])), onAverage(rs[0]),
			bestPossible(rs[0], "That", show)+overSeeds(tied...))
	}
	return compare(rs[0], rs[1])
}
