package symmetry

import (
	"fmt"
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

func kept(p numberley.Position) []numberley.Code {
	guessed := Guessed(p.History)
	digits := Classify(p.Rules, guessed, p.Candidates)
	return NewGroup(p.Rules, guessed, digits).Filter(nil, digits.Guesses(p.Rules))
}

func TestTheLowestGuessOfEveryKindIsKept(t *testing.T) {
	rng := plain.Seeded(2)
	for range 300 {
		p := plain.RandomPosition(rng, plain.RandomRules(rng, 2, 400))
		kept, seen := kept(p), map[string]bool{}
		for _, guess := range p.Rules.ForGuesses().Secrets() {
			kind := fmt.Sprint(slices.Contains(p.Candidates, guess))
			for _, cell := range p.Split(guess) {
				kind += fmt.Sprint(" ", cell.LastReply(), len(cell.Candidates))
			}
			if !seen[kind] && !slices.Contains(kept, guess) {
				t.Fatalf("%v after %q: %s was dropped, but no lower guess splits alike", p.Rules, p.History, guess)
			}
			seen[kind] = true
		}
	}
}

func TestOpenings(t *testing.T) {
	for i, want := range []string{"[1023 1234]", "[0123]", "[1111 1112 1122 1123 1234]"} {
		preset := numberley.Presets()[i]
		if got := fmt.Sprint(kept(preset.Rules.Start())); got != want {
			t.Errorf("%s: openings %s, want %s", preset.Name, got, want)
		}
	}
}

// splits describes a set by how each allowed guess splits it, in no order.
func splits(p numberley.Position) []string {
	var all []string
	for _, guess := range plain.Guesses(p) {
		all = append(all, fmt.Sprint(slices.Contains(p.Candidates, guess), plain.Sizes(guess, p.Candidates)))
	}
	slices.Sort(all)
	return all
}

func TestAStandardSetIsTheSamePuzzle(t *testing.T) {
	rng := plain.Seeded(4)
	for range 300 {
		p := plain.RandomPosition(rng, plain.RandomRules(rng, 2, 400))
		standard := numberley.Position{Rules: p.Rules, Candidates: NewRenamer(p.Rules).Standard(p.Candidates)}
		if !slices.Equal(splits(p), splits(standard)) {
			t.Fatalf("%v after %q: %v is split otherwise", p.Rules, p.History, standard.Candidates)
		}
	}
}

func TestRenamedSetsShareAStandardSet(t *testing.T) {
	rules := numberley.BullsAndCows()
	standard := func(first, second numberley.Code) []numberley.Code {
		p := rules.Start().After(first, numberley.Reply{Common: 2, Placed: 1}).After(second, numberley.Reply{Common: 2})
		return slices.Sorted(slices.Values(NewRenamer(rules).Standard(p.Candidates)))
	}
	// The second game is the first with its places reversed and each digit d renamed 9-d.
	a, b := standard(numberley.NewCode(0, 1, 2, 3), numberley.NewCode(0, 2, 4, 5)), standard(numberley.NewCode(6, 7, 8, 9), numberley.NewCode(4, 5, 7, 9))
	if !slices.Equal(a, b) {
		t.Errorf("%v and %v", a, b)
	}
}
