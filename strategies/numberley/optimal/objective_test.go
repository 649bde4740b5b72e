package optimal

import (
	"context"
	"os"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

// atWorst solves a game, and counts by playing the tree.
func atWorst(t *testing.T, rules numberley.Rules, options Options) (worst, secrets int) {
	t.Helper()
	options.Objective = FewestAtWorst
	s, err := New(rules, options)
	if err != nil {
		t.Fatal(err)
	}
	tree, err := s.Solve(context.Background())
	if err != nil {
		t.Fatal(rules, err)
	}
	counts := map[int]int{}
	for _, secret := range rules.Secrets() {
		guesses := len(tree.Game(secret))
		counts[guesses]++
		worst = max(worst, guesses)
	}
	if p := s.Progress(); counts[0] > 0 || p.Worst != worst || p.Lower != counts[worst] {
		t.Fatalf("%v: the search proves %+v, but its tree has %v", rules, p, counts)
	}
	return worst, counts[worst]
}

func TestFewestAtWorstAgreesWithThePlainSearch(t *testing.T) {
	rng := plain.Seeded(3)
	for range 60 {
		rules := plain.RandomRules(rng, 1, 36)
		worst, secrets := atWorst(t, rules, Options{})
		if wantWorst, want := plain.FewestAtWorst(rules.Start()); worst != wantWorst || secrets != want {
			t.Errorf("%v: %d at %d, want %d at %d", rules, secrets, worst, want, wantWorst)
		}
	}
}

func TestKnownFewestAtWorst(t *testing.T) {
	for _, c := range [][4]int{{3, 4, 21, 4}, {3, 5, 1, 5}, {4, 6, 539, 5}} {
		if c[0] == 4 && testing.Short() {
			continue
		}
		rules := numberley.Rules{Length: c[0], Low: 1, High: c[1], Repeats: true}
		if worst, secrets := atWorst(t, rules, Options{}); secrets != c[2] || worst != c[3] {
			t.Errorf("%v: %d at %d, want %d at %d", rules, secrets, worst, c[2], c[3])
		}
	}
}

func TestKnownOptimaAtWorst(t *testing.T) {
	if os.Getenv("PUZZLELAB_PROVE") == "" {
		t.Skip("it takes minutes: `make prove` runs it")
	}
	for rules, want := range map[numberley.Rules]int{numberley.BullsAndCows(): 50, numberley.Numberley(): 11} {
		if worst, secrets := atWorst(t, rules, Options{}); secrets != want || worst != 7 {
			t.Errorf("%v: %d at %d, want %d at 7", rules, secrets, worst, want)
		}
	}
}

func TestTheObjectivesShareNoState(t *testing.T) {
	rules, state := numberley.Rules{Length: 3, Low: 1, High: 4, Repeats: true}, t.TempDir()
	for range 2 {
		if _, secrets := atWorst(t, rules, Options{State: state}); secrets != 21 {
			t.Error(secrets)
		}
		s, _ := New(rules, Options{State: state, MaxGuesses: 4})
		if _, err := s.Solve(context.Background()); err != nil || s.Progress().Lower != 206 {
			t.Error(err, s.Progress())
		}
	}
}
