package guessers_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

func ExampleGreedy() {
	rules := numberley.Mastermind()
	knuth := guessers.Greedy(rules, guessers.MaxOf(func(size int) int64 { return int64(size) }))
	fmt.Println(knuth.Guess(context.Background(), rules.Start()))
	// Output: 1122 <nil>
}
