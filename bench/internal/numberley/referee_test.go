package numberley

import (
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

func TestACutTreeKeepsTheFirstOfItsLongestGames(t *testing.T) {
	w := Workload{Rules: numberley.Rules{Length: 5, High: 9, Repeats: true}}
	for _, name := range []string{"first", "random"} {
		options := harness.Options{Count: 1, Detail: true, Seed: 1}
		doc, err := harness.Run(t.Context(), harness.Jobs(w, []harness.Strategy{Wrap(guessers.Named(name))}), options)
		tree, treeErr := w.Tree(t.Context(), guessers.Named(name), options)
		if err != nil || treeErr != nil {
			t.Fatal(err, treeErr)
		}
		games := lists.Map(w.Rules.Secrets(), tree.Game)
		slices.SortStableFunc(games, func(a, b []numberley.Code) int { return len(b) - len(a) })
		want := lists.Map(games[:longestKept], func(game []numberley.Code) string { return HistoryOf(game[len(game)-1], game).String() })
		if got := doc.Results[0].Detail.Longest; !slices.Equal(got, want) {
			t.Errorf("%s has\n%s\nwant\n%s", name, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}
