package numberley_test

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

func Example() {
	rules := numberley.Numberley()
	secret, _ := rules.ParseSecret("1284")
	guess, _ := rules.ParseGuess("1234", nil)
	reply := numberley.Score(secret, guess)
	fmt.Println(reply, "leaves", len(rules.Start().After(guess, reply).Candidates), "of", rules.Count())
	// Output: 3-3 leaves 23 of 4536
}
