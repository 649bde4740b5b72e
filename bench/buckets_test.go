package bench

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

func TestTheSweep(t *testing.T) {
	if testing.Short() {
		t.Skip("long")
	}
	entries := evaluate(t, BucketSweep{MaxSize: 60}, BuiltIn(), Options{Detail: true})
	for _, e := range entries {
		wantTotal(t, e, 12086328)
		if e.Instances != 432000 || e.Solved != 213664 || e.Worst.Int64() != 232 || e.Digest != entries["bfs"].Digest || e.Detail.Grid[2][4] != 10 {
			t.Errorf("%s: %d instances, %+v", e.Key, e.Instances, e.Score)
		}
	}
}

func TestNumberTheoryOnHugeBuckets(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	cases := BucketCases{{One: math.MaxInt64, Two: math.MaxInt64 - 1, Goal: math.MaxInt64 - 2}, {One: 1, Two: math.MaxInt64, Goal: math.MaxInt64 - 1}}
	for i := range 5000 {
		draw := func() int64 { return math.MaxInt64 - rng.Int64N(math.MaxInt64>>(i%3*30)) }
		cases = append(cases, buckets.Problem{One: draw(), Two: max(draw()>>(i%50), 1), Goal: max(draw()>>(i%7*9), 1), Start: buckets.Bucket(i % 2)})
	}
	entries := evaluate(t, cases, BuiltIn(), Options{})
	if e := entries["number-theory"]; e.Status != results.OK || e.Worst.BitLen() != 65 || entries["bfs"].Status != results.Skipped {
		t.Errorf("%+v, %+v", e, e.Failure)
	}
}

type answering func(buckets.Problem, buckets.Answer) buckets.Answer

func (change answering) Solve(ctx context.Context, p buckets.Problem) (buckets.Answer, error) {
	right, err := buckets.Strategies()[2].New().Solve(ctx, p)
	return change(p, right), err
}

type stepping struct {
	answering
	steps []buckets.Action
}

func (s stepping) Steps(context.Context, buckets.Problem) iter.Seq[buckets.Action] {
	return slices.Values(s.steps)
}

func TestTheRefereeCatchesBadBucketSolvers(t *testing.T) {
	run := func(w Workload, solver buckets.Solver) results.Entry {
		return evaluate(t, w, Lineup{Buckets: []buckets.Strategy{{Name: "s", New: func() buckets.Solver { return solver }}}}, Options{})["s"]
	}
	for want, change := range map[string]answering{
		"1 1 1 one": func(_ buckets.Problem, a buckets.Answer) buckets.Answer { a.Bucket = a.Bucket.Other(); return a },
		"1 1 2 one": func(_ buckets.Problem, a buckets.Answer) buckets.Answer { a.Possible = true; return a },
		"1 2 2 one": func(_ buckets.Problem, a buckets.Answer) buckets.Answer { a.Other = 0; return a },
		"1 3 2 one": func(_ buckets.Problem, a buckets.Answer) buckets.Answer {
			a.Possible = a.Possible && a.Actions.Low < 4
			return a
		},
	} {
		wantFailure(t, run(BucketSweep{MaxSize: 5}, change), results.Wrong, "{"+want, "the right answer")
	}

	right := answering(func(_ buckets.Problem, a buckets.Answer) buckets.Answer { return a })
	fill, pour := buckets.Action{Verb: buckets.Fill}, buckets.Action{Verb: buckets.Pour}
	classic := BucketCases{{One: 3, Two: 5, Goal: 1}}
	wantTotal(t, run(classic, stepping{right, []buckets.Action{fill, pour, fill, pour}}), 4)
	wantFailure(t, run(classic, stepping{right, []buckets.Action{fill, pour, fill}}), results.Wrong, "3 steps")
	wantFailure(t, run(classic, stepping{right, []buckets.Action{fill, pour, fill, pour, fill}}), results.Wrong, "more steps")
	wantFailure(t, run(classic, stepping{right, []buckets.Action{{Bucket: buckets.Two}}}), results.Illegal, "must be filled")
	wantFailure(t, run(classic, stepping{right, []buckets.Action{fill, {Bucket: buckets.Two}, {Verb: buckets.Empty}, fill}}), results.Illegal, "step 3", "starting bucket empty")

	// Pouring into the smaller bucket is as short as filling it.
	pours := answering(func(_ buckets.Problem, a buckets.Answer) buckets.Answer { a.Other = 2; return a })
	wantTotal(t, run(BucketCases{{One: 5, Two: 3, Goal: 3}}, pours), 2)
}
