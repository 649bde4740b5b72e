package guessers

import "github.com/puzzlelab/puzzlelab/strategies/numberley"

// newFirst guesses the lowest number that can still be the secret. It scores
// nothing, so it shows what thinking about a guess is worth.
func newFirst(Setup) numberley.Guesser {
	return numberley.GuesserFunc(func(p numberley.Position) numberley.Code {
		return p.Candidates[0]
	})
}
