package guessers

import (
	"math"
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

func asking(t *testing.T, g numberley.Guesser) func(numberley.Position) numberley.Code {
	return func(p numberley.Position) numberley.Code {
		guess, err := g.Guess(t.Context(), p)
		if err == nil {
			err = p.Rules.CheckGuess(guess, p.History)
		}
		if err != nil {
			t.Fatalf("%v after %q: %v", p.Rules, p.History, err)
		}
		return guess
	}
}

func TestTunedGreedyMakesThePlainGuess(t *testing.T) {
	scores := []Score{
		MaxOf(cellSize), SumOf(squaredSize), SumOf(sizeLogSize), SumOf(minusOne),
		SumOf(func(size int) int64 { return int64(size*size*size) - 7 }),
		MaxOf(func(size int) int64 { return int64(size / 3) }),
		ScoreFunc(func(sizes []int) int64 { return int64(3*slices.Max(sizes) - len(sizes)) }),
	}
	rng := plain.Seeded(3)
	for trial := range 700 {
		rules, score := plain.RandomRules(rng, 1, 800), scores[trial%len(scores)]
		tuned := asking(t, Greedy(rules, score))
		for range 2 {
			p := plain.RandomPosition(rng, rules)
			want := plain.Greedy(p, score.Of)
			if trial%len(scores) == 5 { // this coarse score ties a perfect split with worse ones
				separates := func(c numberley.Code) bool {
					return len(plain.Sizes(c, p.Candidates)) == len(p.Candidates)
				}
				if i := slices.IndexFunc(p.Candidates, separates); i >= 0 {
					want = p.Candidates[i]
				}
			}
			if got := tuned(p); got != want {
				t.Fatalf("score %d, %v, after %q: guessed %s, want %s", trial%len(scores), rules, p.History, got, want)
			}
		}
	}
}

func TestEveryStrategyPlaysEveryKindOfGame(t *testing.T) {
	for _, s := range Strategies() {
		rng := plain.Seeded(4)
		for range 40 {
			setup := Setup{Rules: plain.RandomRules(rng, 1, 120), Seed: 7}
			total, _ := plain.Total(setup.Rules.Start(), asking(t, s.New(setup)))
			if again, _ := plain.Total(setup.Rules.Start(), asking(t, s.New(setup))); again != total {
				t.Errorf("%s, %v: totals %d and then %d", s.Name, setup.Rules, total, again)
			}
		}
	}
}

func TestLookaheadIsNeverWorseThanEntropy(t *testing.T) {
	rng := plain.Seeded(5)
	for range 40 {
		rules := plain.RandomRules(rng, 10, 400)
		greedy, _ := plain.Total(rules.Start(), asking(t, Greedy(rules, SumOf(sizeLogSize))))
		if total, _ := plain.Total(rules.Start(), asking(t, newLookahead(Setup{Rules: rules}))); total > greedy {
			t.Errorf("%v: lookahead takes %d and entropy %d", rules, total, greedy)
		}
	}
}

func TestEqualEntropiesTieExactly(t *testing.T) {
	entropy := SumOf(sizeLogSize)
	if a, b := entropy.Of([]int{6, 1, 1, 1, 1, 1, 1}), entropy.Of([]int{3, 3, 2, 2, 2}); a != b {
		t.Errorf("scores %d and %d differ", a, b)
	}
	for _, n := range []int{1, 2, 3, 97, 1440, 4536, 1999993} {
		if got, want := float64(log2(n))/(1<<fractionBits), math.Log2(float64(n)); math.Abs(got-want) > 1e-8 {
			t.Errorf("log2(%d) = %v, want %v", n, got, want)
		}
	}
}
