package plain

import (
	"math/rand/v2"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// Seeded returns a source of the same random numbers on every run.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// RandomRules draws rules of any kind with least to most secrets.
func RandomRules(rng *rand.Rand, least, most int64) numberley.Rules {
	for {
		r := numberley.Rules{
			Length:      1 + rng.IntN(5) + rng.IntN(6)/5*rng.IntN(8),
			Low:         rng.IntN(3) / 2 * rng.IntN(12),
			Repeats:     rng.IntN(2) == 0,
			LeadingZero: rng.IntN(2) == 0,
			Guesses:     numberley.Policy(rng.IntN(4)),
		}
		r.High = r.Low + rng.IntN(16-r.Low)
		if r.Validate() == nil && r.Count() >= least && r.Count() <= most && r.ForGuesses().Count() <= 4*most {
			return r
		}
	}
}

// RandomPosition plays up to three allowed guesses, good or bad, against a secret.
func RandomPosition(rng *rand.Rand, rules numberley.Rules) numberley.Position {
	p := rules.Start()
	secret := p.Candidates[rng.IntN(len(p.Candidates))]
	for range rng.IntN(4) {
		guesses := Guesses(p)
		if guess := guesses[rng.IntN(len(guesses))]; guess != secret {
			p = p.After(guess, numberley.Score(secret, guess))
		}
	}
	return p
}
