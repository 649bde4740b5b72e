package bench

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	bucketsbench "github.com/puzzlelab/puzzlelab/bench/internal/buckets"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// evaluate runs strategies once on a workload, and returns the entries by name.
func evaluate(t testing.TB, w Workload, lineup Lineup, options Options, names ...string) map[string]results.Entry {
	t.Helper()
	jobs, err := Plan([]Workload{w}, lineup, names...)
	if err != nil {
		t.Fatal(err)
	}
	options.Count = max(options.Count, 1)
	doc, err := Run(t.Context(), jobs, options)
	if err != nil {
		t.Fatal(err)
	}
	if err := doc.Validate(); err != nil {
		t.Fatal(err)
	}
	entries := map[string]results.Entry{}
	for _, e := range doc.Results {
		entries[e.Strategy] = e
	}
	return entries
}

func wantTotal(t *testing.T, e results.Entry, want int64) {
	t.Helper()
	if e.Status != results.OK {
		t.Fatalf("%s: %s %s %+v", e.Key, e.Status, e.Reason, e.Failure)
	}
	if e.Total.Int64() != want {
		t.Errorf("%s: total %v, want %d", e.Key, e.Total, want)
	}
}

func wantFailure(t *testing.T, e results.Entry, status results.Status, parts ...string) {
	t.Helper()
	if e.Status != status || e.Score != nil || e.Samples != nil {
		t.Fatalf("%s: status %s, score %v, failure %+v; want only the status %s", e.Key, e.Status, e.Score, e.Failure, status)
	}
	for _, part := range parts {
		if text := fmt.Sprint(*e.Failure); !strings.Contains(text, part) {
			t.Errorf("%s: the failure %q lacks %q", e.Key, text, part)
		}
	}
}

func smallGame() Numberley { return Numberley{Rules: numberley.Rules{Length: 3, High: 5}} }

func guesser(name string, f func(numberley.Position) numberley.Code) guessers.Strategy {
	return guessers.Strategy{Name: name, New: func(guessers.Setup) numberley.Guesser { return numberley.GuesserFunc(f) }}
}

func lowest(p numberley.Position) numberley.Code { return p.Candidates[0] }

func TestAStrategyThatIgnoresItsContextIsAbandoned(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	lineup := Lineup{Numberley: []guessers.Strategy{
		guesser("before", lowest),
		guesser("stuck", func(p numberley.Position) numberley.Code { <-release; return lowest(p) }),
		guesser("after", lowest),
	}}
	entries := evaluate(t, smallGame(), lineup, Options{Timeout: time.Second})
	wantFailure(t, entries["stuck"], results.Timeout, "abandoned")
	if entries["before"].Disturbed || !entries["after"].Disturbed || entries["after"].Status != results.OK {
		t.Errorf("before: %+v; after: %+v", entries["before"], entries["after"])
	}
}

func TestAnInterruptedRunKeepsItsFinishedEntries(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	jobs, _ := Plan([]Workload{smallGame()}, Lineup{Numberley: []guessers.Strategy{
		guesser("done", lowest),
		guesser("cut", func(p numberley.Position) numberley.Code { cancel(); return lowest(p) }),
	}})
	doc, err := Run(ctx, jobs, Options{})
	if !errors.Is(err, context.Canceled) || !doc.Incomplete || len(doc.Results) != 1 || doc.Results[0].Status != results.OK {
		t.Errorf("%v, %+v", err, doc)
	}
}

func TestCountOneEvaluatesOnceAndOthersGiveAsManySamples(t *testing.T) {
	built := 0
	lineup := Lineup{Numberley: []guessers.Strategy{{Name: "s", New: func(guessers.Setup) numberley.Guesser {
		built++
		return numberley.GuesserFunc(lowest)
	}}}}
	if e := evaluate(t, smallGame(), lineup, Options{Count: 1})["s"]; built != 1 || len(e.Samples) != 1 {
		t.Errorf("%d evaluations and %d samples", built, len(e.Samples))
	}
	if e := evaluate(t, smallGame(), lineup, Options{Count: 7})["s"]; len(e.Samples) != 7 {
		t.Errorf("%d samples, want 7", len(e.Samples))
	}
}

func TestEveryWorkloadComesBackFromItsEntry(t *testing.T) {
	cases := BucketCases{{One: 3, Two: 5, Goal: 1}}
	odd := Numberley{Rules: numberley.Rules{Length: 2, Low: 3, High: 12, Repeats: true, Guesses: numberley.Consistent}, First: numberley.NewCode(3, 12), MaxGuesses: 9, MaxTurns: 70}
	workloads := []Workload{cases, odd, smallGame(), Numberley{Rules: numberley.Mastermind()}}
	for _, puzzle := range Puzzles() {
		workloads = append(workloads, puzzle.Defaults(harness.ForGo)...)
	}
	entryOf := func(w Workload) results.Entry {
		return results.Entry{Key: results.Key{Puzzle: w.Puzzle(), Workload: w.Label()}, Params: w.Params()}
	}
	labels := map[string]bool{}
	for _, w := range workloads {
		back, err := harness.WorkloadOf(entryOf(w), Puzzles(), cases)
		if err != nil || back.Params() != w.Params() || labels[w.Label()] {
			t.Errorf("%s: %v, %v", w.Label(), back, err)
		}
		labels[w.Label()] = true
	}
	if _, err := harness.WorkloadOf(entryOf(cases), Puzzles()); !errors.Is(err, bucketsbench.ErrNeedsCases) {
		t.Errorf("without its cases: %v", err)
	}
}

// BenchmarkStrategies evaluates every built-in strategy on a workload that suits it.
func BenchmarkStrategies(b *testing.B) {
	for _, w := range []Workload{Numberley{Rules: numberley.Numberley()}, Hanoi{Disks: 20, Pegs: 3}, Hanoi{Disks: 9, Pegs: 4}, Hanoi{Disks: 4, Pegs: 3, Pairs: true}, BucketSweep{MaxSize: 30}} {
		for _, job := range harness.Jobs(w, BuiltIn().Strategies()) {
			b.Run(job.Key().String(), func(b *testing.B) {
				var own time.Duration
				for b.Loop() {
					own += evaluate(b, w, BuiltIn(), Options{Threads: 1}, job.Key().Strategy)[job.Key().Strategy].Samples[0].Wall
				}
				b.ReportMetric(float64(own)/float64(b.N), "own-ns/op")
			})
		}
	}
}
