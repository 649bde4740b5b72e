package gate

import (
	"errors"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// sound returns an entry of a puzzle that has no rules to hold it to.
func sound(name string) results.Entry {
	return results.Entry{
		Key:  results.Key{Puzzle: "coins", Workload: "some", Strategy: name},
		Kind: results.Computed, Status: results.OK, Instances: 10, Work: 1000, Optimum: big.NewInt(20),
		Score: &results.Score{Solved: 10, Total: big.NewInt(30), Worst: big.NewInt(5), Digest: "aa"},
	}
}

func documentOf(entries ...results.Entry) *results.Document {
	return &results.Document{Results: entries}
}

func fail(e *results.Entry, passed int64) {
	e.Status, e.Score, e.Passed = results.Wrong, nil, &passed
	e.Failure = &results.Failure{Message: "oops"}
}

// gist returns the level and the figure of each finding, or the error.
func gist(v *Verdict, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return strings.Join(lists.Map(v.Findings, func(f Finding) string { return strings.TrimSpace(string(f.Level) + " " + f.Figure) }), ", ")
}

func TestEachChangeHasItsFinding(t *testing.T) {
	for _, c := range []struct {
		want   string
		change func(*results.Entry)
	}{
		{"pass", func(e *results.Entry) { e.Samples = []results.Sample{{Wall: time.Hour}} }},
		{"pass", func(e *results.Entry) { e.Work = 1050 }},
		{"fail work", func(e *results.Entry) { e.Work = 1051 }},
		{"note work", func(e *results.Entry) { e.Work = 900 }},
		{"fail total", func(e *results.Entry) { e.Total = big.NewInt(31) }},
		{"note total, fail worst", func(e *results.Entry) { e.Total, e.Worst = big.NewInt(29), big.NewInt(6) }},
		{"fail solved", func(e *results.Entry) { e.Solved = 9 }},
		{"fail instances", func(e *results.Entry) { e.Instances = 11 }},
		{"note digest", func(e *results.Entry) { e.Digest = "bb" }},
		{"note review", func(e *results.Entry) { e.Review = []string{"why"} }},
		{"fail crash", func(e *results.Entry) { e.LateCrashes = []string{"a hang"} }},
		{"fail status", func(e *results.Entry) { e.NotRepeatable = "how" }},
		{"fail status", func(e *results.Entry) { fail(e, 9) }},
		{"fail status", func(e *results.Entry) { e.Status = results.Skipped }},
		{"fail entry", func(e *results.Entry) { e.Strategy = "renamed" }},
	} {
		now := sound("s")
		c.change(&now)
		for _, strict := range []bool{false, true} {
			v, err := Compare(documentOf(sound("s")), documentOf(now), Options{WorkTolerance: 5, Strict: strict})
			want := c.want
			if strict {
				want = strings.ReplaceAll(want, "note", "fail")
			}
			if got := gist(v, err); got != want || v.Passed == strings.Contains(want, "fail") {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
}

func TestASolverThatFailsIsComparedByItsPasses(t *testing.T) {
	old := sound("s")
	fail(&old, 7)
	for passed, want := range map[int64]string{6: "fail passed, fail status", 7: "note passed", 8: "note passed"} {
		now := sound("s")
		fail(&now, passed)
		if got := gist(Compare(documentOf(old), documentOf(now), Options{})); got != want {
			t.Errorf("%d: got %s, want %s", passed, got, want)
		}
	}
}

func TestWhatCannotBeComparedIsNeverAPass(t *testing.T) {
	for want, change := range map[string]func(baseline, current *results.Document, o *Options){
		"it is empty":            func(b, _ *results.Document, _ *Options) { b.Results = nil },
		"incomplete":             func(_, c *results.Document, _ *Options) { c.Incomplete = true },
		"matches no entry":       func(_, _ *results.Document, o *Options) { o.Strategies = []string{"other"} },
		"other params":           func(_, c *results.Document, _ *Options) { c.Results[0].Params.Size = 1 },
		"no strategy can":        func(_, c *results.Document, _ *Options) { c.Results[0].Total = big.NewInt(19) },
		"with the seeds 0 and 2": func(b, c *results.Document, _ *Options) { b.Results[0].Seeds, c.Seed = make([]results.SeedTotal, 1), 2 },
		"every entry is skipped": func(b, c *results.Document, _ *Options) {
			b.Results[0].Status, c.Results[0].Status = results.Skipped, results.Skipped
		},
	} {
		baseline, current := documentOf(sound("s")), documentOf(sound("s"))
		var options Options
		change(baseline, current, &options)
		if got := gist(Compare(baseline, current, options)); !strings.HasPrefix(got, "error") || !strings.Contains(got, want) {
			t.Errorf("got %s, want an error with %q", got, want)
		}
	}
}

func TestAnUpdateDropsNothingUnaskedAndRecordsNoFailure(t *testing.T) {
	old := documentOf(sound("a"), sound("b"))
	timed := sound("b")
	timed.Samples = make([]results.Sample, 1)
	if _, err := Update(old, documentOf(timed), Filter{}, false); err == nil {
		t.Error("an entry was dropped")
	}
	if d, err := Update(old, documentOf(timed), Filter{}, true); err != nil || len(d.Results) != 1 || d.Results[0].Samples != nil {
		t.Errorf("with leave to drop: %+v, %v", d, err)
	}
	if d, err := Update(old, documentOf(timed), Filter{Strategies: []string{"b"}}, false); err != nil || len(d.Results) != 2 {
		t.Errorf("with a filter: %+v, %v", d, err)
	}
	fail(&timed, 0)
	_, err := Update(nil, documentOf(timed), Filter{}, false)
	if _, refused := errors.AsType[*FailedError](err); !refused {
		t.Errorf("a failure was recorded: %v", err)
	}
}
