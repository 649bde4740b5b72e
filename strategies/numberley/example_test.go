package numberley_test

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

func Example() {
	rules := numberley.Numberley()
	secret, _ := rules.ParseSecret("5081")
	guess, _ := rules.ParseGuess("5980", nil)
	reply := numberley.Score(secret, guess)
	fmt.Println(reply, "leaves", len(rules.Start().After(guess, reply).Candidates), "of", rules.Count())
	// Output: 3-2 leaves 69 of 4536
}
