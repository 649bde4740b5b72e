package gate_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/gate"
	"github.com/puzzlelab/puzzlelab/bench/results"
)

func Example() {
	baseline, _ := results.Load("../baseline.json")
	filter := gate.Filter{Strategies: []string{"minimax", "entropy"}}
	jobs, _ := gate.Jobs(baseline, filter, gate.Sources{})
	current, _ := bench.Run(context.Background(), jobs, bench.Options{Count: 1, Seed: baseline.Seed})
	verdict, _ := gate.Compare(baseline, current, gate.Options{Filter: filter})
	fmt.Println(verdict.Passed, verdict.Compared)
	// Output: true 2
}
