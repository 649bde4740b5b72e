package plain

import (
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

func TestGuessesFollowThePolicy(t *testing.T) {
	for policy, want := range map[numberley.Policy]int{
		numberley.Legal: 4536, numberley.AnyLead: 5040, numberley.Any: 10000,
		numberley.Consistent: 5 * 5 * 4 * 3, // the digits 0 and 5 to 9
	} {
		rules := numberley.Numberley()
		rules.Guesses = policy
		guesses := Guesses(rules.Start().After(numberley.NewCode(1, 2, 3, 4), numberley.Reply{}))
		if len(guesses) != want || !slices.IsSorted(guesses) {
			t.Errorf("%v: %d guesses, want %d in ascending order", policy, len(guesses), want)
		}
	}
}

func TestSizesOfKnuthsOpening(t *testing.T) {
	want := []int{1, 1, 4, 16, 20, 32, 36, 96, 114, 208, 256, 256, 256}
	if got := Sizes(numberley.NewCode(1, 1, 2, 2), numberley.Mastermind().Secrets()); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPublishedTotalsOfMastermind(t *testing.T) {
	greedy := func(score func(sizes []int) int) func(numberley.Position) numberley.Code {
		return func(p numberley.Position) numberley.Code {
			if len(p.Candidates) == 1 {
				return p.Candidates[0]
			}
			return Greedy(p, func(sizes []int) int64 { return int64(score(sizes)) })
		}
	}
	for _, c := range []struct {
		name         string
		guess        func(numberley.Position) numberley.Code
		total, worst int
	}{
		{"first", func(p numberley.Position) numberley.Code { return p.Candidates[0] }, 7471, 9},
		{"minimax", greedy(slices.Max), 5801, 5},
		{"most-parts", greedy(func(sizes []int) int { return -len(sizes) }), 5668, 6},
	} {
		if total, worst := Total(numberley.Mastermind().Start(), c.guess); total != c.total || worst != c.worst {
			t.Errorf("%s: total %d, worst %d; want %d, %d", c.name, total, worst, c.total, c.worst)
		}
	}
}

// The formulas are those of Chen and Lin (2004).
func TestPublishedOptimaForTwoPlaces(t *testing.T) {
	for n := 3; n <= 6; n++ {
		with, without := (8*n*n*n+51*n*n-74*n+48)/24, (4*n*n*n+21*n*n-76*n+72)/12
		if n%2 == 1 {
			with, without = (8*n*n*n+51*n*n-80*n+69)/24, (4*n*n*n+21*n*n-82*n+105)/12
		}
		for repeats, want := range map[bool]int{true: with, false: without} {
			rules := numberley.Rules{Length: 2, Low: 1, High: n, Repeats: repeats}
			if got := Optimum(rules.Start(), 1000); got != want {
				t.Errorf("%v: %d, want %d", rules, got, want)
			}
		}
	}
}

func TestKnownFewestAtWorst(t *testing.T) {
	rules := numberley.Rules{Length: 3, Low: 1, High: 4, Repeats: true}
	if worst, secrets := FewestAtWorst(rules.Start()); worst != 4 || secrets != 21 {
		t.Errorf("%d secrets at %d guesses, want 21 at 4", secrets, worst)
	}
	if got := Optimum(rules.Start(), 3); got != Impossible {
		t.Errorf("a total of %d within 3 guesses", got)
	}
}

// everyStrategy returns the least total, and the fewest secrets that need the last guess. It
// prunes nothing and remembers nothing.
func everyStrategy(p numberley.Position, left int) (leastTotal, fewestLast int) {
	leastTotal, fewestLast = Impossible, Impossible
	if left == 0 {
		return leastTotal, fewestLast
	}
	for _, guess := range Guesses(p) {
		total, last := len(p.Candidates), 0
		if left == 1 {
			last = len(p.Candidates)
		}
		for _, cell := range p.Split(guess) {
			cellTotal, cellLast := everyStrategy(cell, left-1)
			total, last = total+cellTotal, last+cellLast
		}
		leastTotal, fewestLast = min(leastTotal, total), min(fewestLast, last)
	}
	return leastTotal, fewestLast
}

func TestTheFloorsChangeNoOptimum(t *testing.T) {
	rng, compared := Seeded(1), 0
	for range 40 {
		p := RandomPosition(rng, RandomRules(rng, 4, 12))
		worst, secrets := FewestAtWorst(p)
		for left := 1; left <= 4; left++ {
			total, last := everyStrategy(p, left)
			if got := Optimum(p, left); got != total {
				t.Errorf("%v after %q within %d: %d, want %d", p.Rules, p.History, left, got, total)
			}
			if (left < worst) != (last == Impossible) || left == worst && last != secrets {
				t.Errorf("%v after %q: %d at %d, but %d at %d", p.Rules, p.History, secrets, worst, last, left)
			}
			if left == worst && worst >= 3 {
				compared++
			}
		}
	}
	if compared < 10 {
		t.Errorf("only %d games need three or four guesses", compared)
	}
}

func TestRandomGamesAreValidAndOfEveryKind(t *testing.T) {
	rng, again := Seeded(2), Seeded(2)
	policies, depths := map[numberley.Policy]bool{}, map[int]bool{}
	for range 100 {
		rules := RandomRules(rng, 10, 200)
		if rules.Playable() != nil || rules.Count() < 10 || rules.Count() > 200 {
			t.Fatalf("%v has %d secrets", rules, rules.Count())
		}
		p := RandomPosition(rng, rules)
		want := slices.DeleteFunc(rules.Secrets(), func(c numberley.Code) bool { return !p.History.Allows(c) })
		if len(want) == 0 || !slices.Equal(p.Candidates, want) {
			t.Errorf("%v after %q: candidates %v, want %v", rules, p.History, p.Candidates, want)
		}
		q := RandomPosition(again, RandomRules(again, 10, 200))
		if q.Rules != rules || !slices.Equal(q.History, p.History) {
			t.Fatal("the same seed drew another position")
		}
		policies[rules.Guesses], depths[len(p.History)] = true, true
	}
	if len(policies) != 4 || len(depths) != 4 {
		t.Errorf("only the policies %v and the depths %v", policies, depths)
	}
}
