package results_test

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

func ExampleLoad() {
	doc, _ := results.Load("../baseline.json")
	for _, e := range doc.Results {
		if e.Strategy == "minimax" {
			fmt.Println(e.Key, e.Status, e.Total, e.Worst)
		}
	}
	// Output: numberley/numberley/minimax ok 23924 7
}
