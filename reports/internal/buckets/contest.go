package buckets

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// contest prefers the growth series, where the two differ most.
func contest(sections []*view.Section) *view.Answer {
	sections = slices.SortedStableFunc(slices.Values(sections), func(a, b *view.Section) int {
		return cmp.Compare(b.Series, a.Series)
	})
	rivals := [2]string{buckets.Traced(buckets.Searching).Name, buckets.Traced(buckets.Calculating).Name}
	return view.Contest(sections, "BFS against number theory", rivals, func(search, theory *view.Result) view.Answer {
		where := "Over " + words.Many(float64(search.Instances), "problem")
		if search.Size() > 0 {
			where = "With a smaller bucket of " + words.Many(search.Size(), "litre")
		}
		answer := view.Answer{Sentence: "Both find the fewest actions.", Figure: "A tie", Unit: "in actions"}
		if search.Work == 0 || theory.Work == 0 {
			return answer
		}
		answer.Sentence = fmt.Sprintf("%s, BFS visits %s and number theory does %s.",
			where, words.Many(float64(search.Work), "state"), words.Many(float64(theory.Work), "division"))
		less, more, name := theory, search, "number theory"
		if search.Work < theory.Work {
			less, more, name = search, theory, "BFS"
		}
		if less.Work < more.Work {
			answer.Figure = words.Ratio(float64(more.Work)/float64(less.Work)) + "×"
			answer.Unit = "fewer steps for " + name
		}
		answer.Chart("Steps of work", []*view.Result{less, more}, func(r *view.Result) (float64, string) {
			return float64(r.Work), words.Number(float64(r.Work))
		})
		return answer
	})
}
