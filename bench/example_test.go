package bench_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

func Example() {
	workloads := []bench.Workload{bench.Numberley{Rules: numberley.Mastermind()}, bench.Hanoi{Disks: 10, Pegs: 4}}
	jobs, _ := bench.Plan(workloads, bench.BuiltIn(), "minimax", "halves")
	doc, _ := bench.Run(context.Background(), jobs, bench.Options{Count: 1})
	for _, e := range doc.Results {
		fmt.Println(e.Key, "takes", e.Total, "where", e.Optimum, "would do")
	}
	// Output:
	// numberley/mastermind/minimax takes 5801 where 5625 would do
	// hanoi/disks=10,pegs=4/halves takes 57 where 49 would do
}
