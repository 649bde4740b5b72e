package numberley

import (
	"context"
	"os"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/optimal"
)

func TestKnownOptimaAreWhatTheSearchProves(t *testing.T) {
	for _, known := range provedTotals() {
		if known.rules.Count() > 1296 && os.Getenv("PUZZLELAB_PROVE") == "" || testing.Short() {
			continue
		}
		search, err := Workload{Rules: known.rules, MaxGuesses: known.limit}.Search(optimal.Options{})
		if err == nil {
			_, err = search.Solve(context.Background())
		}
		if err != nil || int64(search.Progress().Lower) != known.total {
			t.Errorf("%+v: %v, %+v", known, err, search.Progress())
		}
	}
}

func TestAStrategyCannotProveItsOwnTotal(t *testing.T) {
	boastful := builtIn("first")
	boastful.Name, boastful.Exhaustive = "optimal", true
	w := Workload{Rules: numberley.Rules{Length: 2, High: 4}}
	if e := entryOf(t, w, boastful); e.Optimum != nil {
		t.Errorf("its total, %v, is taken for the optimum", e.Optimum)
	}
	own := builtIn("optimal")
	own.Estimate = func(guessers.Setup) float64 { return 0 }
	if e := entryOf(t, w, own); e.Optimum == nil {
		t.Error("the lab's own search proves nothing")
	}
}
