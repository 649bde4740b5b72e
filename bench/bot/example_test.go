package bot_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/bot"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

func Example() {
	pessimist := bot.Bot{Name: "pessimist", Command: []string{"sh", "-c", "while read question; do echo impossible; done"}}
	lineup := bench.Lineup{Buckets: []buckets.Strategy{pessimist.Buckets()}}
	jobs, _ := bench.Plan([]bench.Workload{bench.BucketSweep{MaxSize: 5}}, lineup)
	doc, _ := bench.Run(context.Background(), jobs, bench.Options{})
	fmt.Println(doc.Results[0].Status, "on", doc.Results[0].Failure.Instance)
	// Output: wrong on 1 1 1 one
}
