package steps

import "github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"

// Guessers yields the name of each built-in guesser, and the sentence that says how it plays.
func Guessers(yield func(name, about string) bool) {
	for _, s := range guessers.Strategies() {
		if !yield(s.Name, s.About) {
			return
		}
	}
}
