package guessers

import (
	"math/bits"
	"math/rand/v2"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// newRandom guesses any number that can still be the secret. It draws from the
// seed and the history alone, so the order of the questions changes nothing.
func newRandom(s Setup) numberley.Guesser {
	return numberley.GuesserFunc(func(p numberley.Position) numberley.Code {
		draw := mix(s.Seed, 0)
		for _, turn := range p.History {
			draw = mix(draw^uint64(turn.Guess), uint64(turn.Reply.Common<<8|turn.Reply.Placed))
		}
		index, _ := bits.Mul64(draw, uint64(len(p.Candidates)))
		return p.Candidates[index]
	})
}

// mix scrambles two numbers into one, the same way on every platform.
func mix(a, b uint64) uint64 {
	source := rand.NewPCG(a, b)
	source.Uint64() // the first output still follows the seeds closely
	return source.Uint64()
}
