package numberley

import (
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %q", part, text)
		}
	}
}

func TestNoWinnerWithinTheSpread(t *testing.T) {
	timed := func(name string, walls ...time.Duration) *view.Result {
		r := &view.Result{Name: name, Entry: results.Entry{Status: results.OK}}
		for _, wall := range walls {
			r.Samples = append(r.Samples, results.Sample{Wall: wall})
		}
		return r
	}
	wantIn(t, view.Fastest([]*view.Result{timed("a", 10, 11, 15), timed("b", 14, 20, 21)}, ""), "no clear fastest")
	wantIn(t, view.Fastest([]*view.Result{timed("a", 10), timed("b", 15)}, ""), "no clear fastest")
	wantIn(t, view.Fastest([]*view.Result{timed("b", 20, 22, 23), timed("a", 10, 11, 15)}, ""), "The fastest is a, at 11ns: 2 times as fast as b")

	scored := func(name string, totals ...int64) *view.Result {
		r := &view.Result{Name: name, Entry: results.Entry{Status: results.OK, Score: &results.Score{Total: big.NewInt(totals[0])}}}
		for _, total := range totals[1:] {
			r.Seeds = append(r.Seeds, results.SeedTotal{Total: total})
		}
		return r
	}
	wantIn(t, bestGuesser([]*view.Result{scored("a", 1000), scored("r", 1010, 1010, 995)}, "overall"), "within the spread of the seeds")
	wantIn(t, bestGuesser([]*view.Result{scored("a", 1000), scored("r", 1010, 1010)}, "overall"), "only one seed")
	wantIn(t, bestGuesser([]*view.Result{scored("a", 1000), scored("r", 1010, 1010, 1005)}, "overall"), "The best overall is a", "10 fewer")
}
