package harness_test

import (
	"context"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

func TestSampleIntervalsHoldTheMean(t *testing.T) {
	const mean, samples = 7471.0 / 1296, 200
	held := 0
	for seed := range uint64(samples) {
		w, _ := harness.Sample(bench.Numberley{Rules: numberley.Mastermind()}, 80, seed)
		doc, err := bench.Run(context.Background(), harness.Jobs(w, bench.BuiltIn().Strategies(), "first"), bench.Options{Count: 1})
		e := doc.Results[0]
		if err != nil || doc.Validate() != nil || e.Instances != 80 || e.Optimum != nil {
			t.Fatalf("%v %+v", err, e)
		}
		if e.Interval.Low <= mean && mean <= e.Interval.High {
			held++
		}
	}
	if held < 180 || held > 198 {
		t.Errorf("%d of %d intervals hold the mean, where about 190 should", held, samples)
	}
}
