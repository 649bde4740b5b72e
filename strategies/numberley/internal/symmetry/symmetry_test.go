package symmetry

import (
	"fmt"
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

func kept(p numberley.Position) []numberley.Code {
	var guessed []numberley.Code
	for _, turn := range p.History {
		guessed = append(guessed, turn.Guess)
	}
	digits := Classify(p.Rules, In(guessed...), In(p.Candidates...))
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
