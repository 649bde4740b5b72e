package harness

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// doubles is a puzzle for these tests: a solver is given each number below its size, and must double it.
type doubles int64

type doubler func(ctx context.Context, n int64) (int64, error)

func (doubles) Puzzle() string           { return "doubles" }
func (w doubles) Label() string          { return fmt.Sprint("size=", int64(w)) }
func (w doubles) Params() results.Params { return results.Params{Size: int64(w)} }

func (w doubles) Validate() error {
	if w < 1 {
		return errors.New("it has no instances")
	}
	return nil
}

func (w doubles) Referee() Referee {
	return Referee{
		Instances: int64(w),
		Evaluate:  w.evaluate,
		Describe: func(t *Trial) (instance, command string) {
			return fmt.Sprint(t.Instance()), strings.Join(t.Flags(), " ")
		},
	}
}

func (w doubles) evaluate(ctx context.Context, t *Trial) (*results.Score, error) {
	try := func(n int) error {
		answer, err := t.Strategy.Solver.(doubler)(ctx, int64(n))
		if err == nil && answer != 2*int64(n) {
			return Faultf(results.Wrong, "it answers %d", answer)
		}
		return err
	}
	tally := NewTally()
	for n := range int(w) {
		t.At(int64(n))
		if err := try(n); err != nil {
			t.CountPasses(ctx, err, int(w), try)
			return nil, err
		}
		tally.Solved(1)
	}
	return tally.Score(), nil
}

func right(_ context.Context, n int64) (int64, error) { return 2 * n, nil }

// at returns a solver that is right on all numbers but one.
func at(odd int64, otherwise doubler) doubler {
	return func(ctx context.Context, n int64) (int64, error) {
		if n == odd {
			return otherwise(ctx, n)
		}
		return right(ctx, n)
	}
}

func failing(err error) doubler {
	return func(context.Context, int64) (int64, error) { return 0, err }
}

func strategy(name string, solver doubler) Strategy {
	return Strategy{Puzzle: "doubles", Name: name, Solver: solver}
}

func runAll(t *testing.T, workloads []Workload, options Options, strategies ...Strategy) []results.Entry {
	t.Helper()
	jobs, err := Plan(workloads, strategies)
	if err != nil {
		t.Fatal(err)
	}
	options.Count = 1
	doc, err := Run(t.Context(), jobs, options)
	if err != nil {
		t.Fatal(err)
	}
	return doc.Results
}
