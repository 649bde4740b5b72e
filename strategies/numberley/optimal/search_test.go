package optimal

import (
	"bytes"
	"context"
	"errors"
	"os"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

func newSearch(t *testing.T, rules numberley.Rules, options Options) *Search {
	t.Helper()
	s, err := New(rules, options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func solve(t *testing.T, rules numberley.Rules, options Options) *numberley.Tree {
	t.Helper()
	tree, err := newSearch(t, rules, options).Solve(t.Context())
	if err != nil {
		t.Fatalf("%v: %v", rules, err)
	}
	return tree
}

func replay(p numberley.Position, tree *numberley.Tree) (total, worst int) {
	return plain.Total(p, func(p numberley.Position) numberley.Code { return tree.Follow(p.History).Play })
}

func sameTree(rules numberley.Rules, a, b *numberley.Tree) bool {
	return bytes.Equal(a.AppendGames(nil, rules.Secrets()), b.AppendGames(nil, rules.Secrets()))
}

func lowest() numberley.Guesser {
	return numberley.GuesserFunc(func(p numberley.Position) numberley.Code { return p.Candidates[0] })
}

// trials returns how many games to compare with brute force, which is slow.
func trials(usual int) int {
	if testing.Short() {
		return usual / 15
	}
	return usual
}

func TestSearchEqualsBruteForce(t *testing.T) {
	rng := plain.Seeded(6)
	refused := 0
	for trial := range trials(120) {
		rules := plain.RandomRules(rng, 1, 50)
		if rules.Length < 3 && rules.High-rules.Low > 6 {
			continue // brute force would visit nearly every subset of the digits
		}
		for _, most := range []int{0, 1, 2, 3, 4, 5} {
			options, left := Options{MaxGuesses: most}, most
			if most == 0 {
				left = 1000
			}
			if trial%2 == 0 {
				options.Bound, options.Memory = lowest(), 1
			}
			want := plain.Optimum(rules.Start(), left)
			tree, err := newSearch(t, rules, options).Solve(t.Context())
			if want == plain.Impossible && errors.Is(err, ErrImpossible) {
				refused++
				continue
			}
			if err != nil {
				t.Fatalf("%v within %d: %v, want %d", rules, most, err, want)
			}
			if total, worst := replay(rules.Start(), tree); total != want || worst > left {
				t.Fatalf("%v within %d: total %d, worst %d; want %d", rules, most, total, worst, want)
			}
		}
	}
	if refused == 0 {
		t.Error("no game was impossible")
	}
}

// Small games rarely have four places, so this starts part way through larger ones.
func TestPositionsOfLargerGamesEqualBruteForce(t *testing.T) {
	rng := plain.Seeded(7)
	for tried := 0; tried < trials(60); {
		p := plain.RandomPosition(rng, plain.RandomRules(rng, 100, 400))
		if len(p.Candidates) < 5 || len(p.Candidates) > 16 || p.Rules.Length < 3 {
			continue
		}
		tried++
		left := []int{2, 3, 4, 1000}[tried%4]
		want := plain.Optimum(p, left)
		got, err := newSearch(t, p.Rules, Options{MaxGuesses: len(p.History) + left}).Total(t.Context(), p)
		if errors.Is(err, ErrImpossible) {
			got = plain.Impossible
		}
		if got != want {
			t.Fatalf("%v after %q within %d: %d (%v), want %d", p.Rules, p.History, left, got, err, want)
		}
	}
}

// With several blocks of guesses, the search rules out whole blocks by their kinds.
func TestPositionsWithManyGuessesEqualBruteForce(t *testing.T) {
	t.Parallel()
	rng := plain.Seeded(8)
	for tried := 0; tried < trials(15); {
		p := plain.RandomPosition(rng, plain.RandomRules(rng, 1100, 2500))
		if len(p.Candidates) < 18 || len(p.Candidates) > 30 || p.Rules.Length > 6 || p.Rules.Guesses == numberley.Consistent {
			continue
		}
		tried++
		if got, err := newSearch(t, p.Rules, Options{}).Total(t.Context(), p); got != plain.Optimum(p, 1000) {
			t.Fatalf("%v after %q: %d (%v), want %d", p.Rules, p.History, got, err, plain.Optimum(p, 1000))
		}
	}
}

// From sharedCandidates on, threads share a node, and from partsSet on the floors are narrowed.
func TestLargeSetsEqualBruteForceOnSeveralThreads(t *testing.T) {
	if testing.Short() {
		t.Skip("brute force takes seconds")
	}
	games := []numberley.Rules{
		{Length: 3, High: 5},
		{Length: 5, High: 2, Repeats: true, Guesses: numberley.Consistent},
		{Length: 3, High: 6, Guesses: numberley.Consistent},
		{Length: 4, Low: 1, High: 4, Repeats: true, Guesses: numberley.Consistent},
		{Length: 7, Low: 1, High: 2, Repeats: true, Guesses: numberley.Consistent},
	}
	for _, rules := range games {
		t.Run(rules.String(), func(t *testing.T) {
			t.Parallel()
			p := rules.Start()
			got, err := newSearch(t, rules, Options{Threads: 4}).Total(t.Context(), p)
			if want := plain.Optimum(p, 1000); got != want || len(p.Candidates) < sharedCandidates {
				t.Errorf("%d candidates: %d (%v), want %d", len(p.Candidates), got, err, want)
			}
		})
	}
}

func TestKnownOptimaThatAreImpossible(t *testing.T) {
	limits := map[numberley.Rules]int{numberley.Mastermind(): 4}
	if os.Getenv("PUZZLELAB_PROVE") != "" {
		limits[numberley.Numberley()] = 6
	}
	for rules, most := range limits {
		if _, err := newSearch(t, rules, Options{MaxGuesses: most}).Solve(t.Context()); !errors.Is(err, ErrImpossible) {
			t.Errorf("%v within %d: %v", rules, most, err)
		}
	}
}

func TestTheTreeDoesNotDependOnThreadsMemoryOrBound(t *testing.T) {
	rules := numberley.Mastermind()
	want := solve(t, rules, Options{Threads: 1})
	for _, options := range []Options{{Threads: 2}, {Threads: 7, Bound: lowest()}, {Threads: 3, Memory: 1}} {
		if !sameTree(rules, solve(t, rules, options), want) {
			t.Errorf("another tree with %+v", options)
		}
	}
}

func TestAnInterruptedSearchKeepsTrueBoundsAndCanGoOn(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := newSearch(t, numberley.Mastermind(), Options{Bound: lowest(), Progress: func(p Progress) {
		if p.Lower > 5625 || p.Upper < 5625 {
			t.Errorf("the bounds %+v leave out the optimum", p)
		}
		if p.Done > p.Steps/10 {
			cancel()
		}
	}})
	if tree, err := s.Solve(ctx); tree != nil || !errors.Is(err, context.Canceled) {
		t.Fatalf("got a tree, or the error %v", err)
	}
	if _, err := s.Solve(t.Context()); err != nil || s.Progress().Lower != 5625 {
		t.Errorf("then %+v, %v", s.Progress(), err)
	}
}

func TestLossesSumToTheExcess(t *testing.T) {
	rng := plain.Seeded(8)
	for i := range 25 {
		rules := plain.RandomRules(rng, 5, 250)
		var options Options
		tree, total, _ := newSearch(t, rules, options).playOut(t.Context(), lowest(), rules.Start())
		if i%2 == 0 { // within the guesser's own worst case
			_, options.MaxGuesses = replay(rules.Start(), tree)
		}
		s := newSearch(t, rules, options)
		optimum, losses, err := s.Losses(t.Context(), tree)
		if err != nil {
			t.Fatal(err)
		}
		for i, loss := range losses {
			total -= loss.Loss
			if loss.Loss <= 0 || loss.Best == loss.Guess || i > 0 && loss.Loss > losses[i-1].Loss {
				t.Errorf("%v: loss %d is %+v", rules, i, loss)
			}
		}
		if want, _ := replay(rules.Start(), solve(t, rules, options)); total != optimum || optimum != want {
			t.Errorf("%v: the total less the losses is %d, the optimum %d; want %d", rules, total, optimum, want)
		}
	}
}

func TestEverySetThatIsSearchedHasAKey(t *testing.T) {
	rules := numberley.Mastermind()
	rules.Guesses = numberley.Consistent
	s := newSearch(t, rules, Options{})
	if _, err := s.Solve(t.Context()); err != nil || s.cache.get(key{}) != 0 {
		t.Errorf("a bound was kept without a key (%v)", err)
	}
}
