package optimal_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/optimal"
)

func Example() {
	search, _ := optimal.New(numberley.Mastermind(), optimal.Options{})
	tree, _ := search.Solve(context.Background())
	fmt.Println("open with", tree.Play, "for a total of", search.Progress().Upper)
	// Output: open with 1123 for a total of 5625
}
