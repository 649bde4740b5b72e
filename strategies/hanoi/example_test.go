package hanoi_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

func Example() {
	tower, _ := hanoi.Tower(3, 3)
	recursive := hanoi.Strategies()[0].New()
	_ = new(hanoi.Stream).Run(context.Background(), recursive, tower, func(moves []hanoi.Move) error {
		fmt.Println(len(moves), "moves, starting with", moves[0], moves[1], moves[2])
		return nil
	})
	// Output: 7 moves, starting with AC AB CB
}
