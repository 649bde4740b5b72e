package optimal

import (
	"os"
	"sync"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

// fewestSquares is a good guesser that needs none of the tuned code. It is for one game,
// and remembers its guesses, since every share asks for the same ones.
func fewestSquares() numberley.Guesser {
	var known sync.Map // by history
	return numberley.GuesserFunc(func(p numberley.Position) numberley.Code {
		if guess, ok := known.Load(p.History.String()); ok {
			return guess.(numberley.Code)
		}
		p.Rules.Guesses = numberley.Consistent
		guess := plain.Greedy(p, func(sizes []int) (sum int64) {
			for _, size := range sizes {
				sum += int64(size * size)
			}
			return sum
		})
		known.Store(p.History.String(), guess)
		return guess
	})
}

func TestSharesOnSeparateMachinesLeaveLittleToSearch(t *testing.T) {
	rules, gathered := numberley.Mastermind(), t.TempDir()
	const count = 5
	bound := fewestSquares()
	for index := 1; index <= count; index++ {
		dir := t.TempDir()
		s := newSearch(t, rules, Options{State: dir, Bound: bound, Threads: 1})
		if n, err := s.SolveShare(t.Context(), index, count); n == 0 || err != nil {
			t.Fatalf("share %d: %d subproblems, %v", index, n, err)
		}
		if err := os.CopyFS(gathered, os.DirFS(dir)); err != nil {
			t.Fatal(err)
		}
	}
	warn := func(message string) { t.Error(message) }
	var added [2]int
	var trees [2]*numberley.Tree
	for i, dir := range []string{gathered, t.TempDir()} {
		s := newSearch(t, rules, Options{State: dir, Bound: bound, Threads: 1, Warn: warn})
		trees[i], _ = s.Solve(t.Context())
		_, added[i] = s.Saved()
	}
	if !sameTree(rules, trees[0], trees[1]) || added[0] > added[1]/2 {
		t.Errorf("the last run has another tree, or had to find %d bounds of %d", added[0], added[1])
	}
}

func TestEveryPartGoesToOneShare(t *testing.T) {
	s := newSearch(t, numberley.Mastermind(), Options{Bound: lowest()})
	openings, _ := s.openings(t.Context())
	for _, count := range []int{1, 3, 40} {
		dealt, pieces := map[string]map[int]int{}, map[string]int{}
		for index := range count {
			for _, p := range s.share(t.Context(), openings, index, count) {
				name := p.cell.History.String()
				if dealt[name] == nil {
					dealt[name] = map[int]int{}
				}
				dealt[name][p.first]++
				pieces[name] = max(p.every, 1)
			}
		}
		for _, o := range openings {
			for _, cell := range o.cells {
				if dealt[cell.History.String()] == nil {
					t.Errorf("of %d shares none has %s", count, cell.History)
				}
			}
		}
		divided := false
		for name, firsts := range dealt {
			divided = divided || pieces[name] > 1
			for first := range pieces[name] {
				if firsts[first] != 1 {
					t.Errorf("%d of %d shares have piece %d of %s", firsts[first], count, first, name)
				}
			}
		}
		if count == 40 && !divided {
			t.Error("no subproblem is divided")
		}
	}
}

func TestSharesNeverChangeTheTree(t *testing.T) {
	rng := plain.Seeded(11)
	for trial := range trials(30) {
		rules, dir := plain.RandomRules(rng, 20, 700), t.TempDir()
		if rules.Length > 5 || rules.Length < 3 {
			continue
		}
		options := Options{State: dir, Bound: []numberley.Guesser{nil, lowest(), fewestSquares()}[trial%3]}
		for index, count := 1, 1+rng.IntN(12); index <= count; index += 1 + rng.IntN(2) { // some are lost
			if _, err := newSearch(t, rules, options).SolveShare(t.Context(), index, count); err != nil {
				t.Fatal(rules, err)
			}
		}
		if !sameTree(rules, solve(t, rules, options), solve(t, rules, Options{})) {
			t.Errorf("%v: another tree", rules)
		}
	}
}
