package optimal

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/labtest"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

// plainTies has the plain search solve the cells of every guess that wins or splits.
func plainTies(p numberley.Position, left, totals int) (ties []Tie) {
	byTotal := map[int][]numberley.Code{}
	for _, guess := range plain.Guesses(p) {
		total := len(p.Candidates)
		for _, cell := range p.Split(guess) {
			if total += plain.Optimum(cell, left-1); len(cell.Candidates) == len(p.Candidates) {
				total = plain.Impossible
			}
		}
		if total < plain.Impossible {
			byTotal[total] = append(byTotal[total], guess)
		}
	}
	for _, total := range slices.Sorted(maps.Keys(byTotal))[:min(len(byTotal), totals)] {
		ties = append(ties, Tie{total, byTotal[total]})
	}
	return ties
}

func TestEveryPositionAfterOneGuessEqualsBruteForce(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	games := append(tinyGames(), numberley.Rules{Length: 3, High: 4})
	for i, rules := range games[:max(trials(len(games)), 2)] {
		options, left, totals := Options{}, 1000, 1+i%3
		if i%4 == 1 {
			options.MaxGuesses, left = 3, 2
		}
		for _, guess := range plain.Guesses(rules.Start()) {
			for _, p := range rules.Start().Split(guess) {
				tree, ties, err := newSearch(t, rules, options).SolveFrom(t.Context(), p, totals)
				want := plainTies(p, left, totals)
				if want == nil && errors.Is(err, ErrImpossible) {
					continue
				}
				if err != nil || !reflect.DeepEqual(ties, want) {
					t.Fatalf("%v after %s: %v (%v), want %v", rules, p.History, ties, err, want)
				}
				total, _ := plain.Total(p, func(at numberley.Position) numberley.Code { return tree.Follow(at.History[1:]).Play })
				if total != plain.Optimum(p, left) || total != ties[0].Total {
					t.Fatalf("%v after %s: the tree takes %d, and the best guesses %d", rules, p.History, total, ties[0].Total)
				}
			}
		}
	}
}

func TestTheFewestAtWorstFromAPositionEqualsBruteForce(t *testing.T) {
	rng := plain.Seeded(24)
	for range trials(150) {
		p := plain.RandomPosition(rng, plain.RandomRules(rng, 8, 40))
		s := newSearch(t, p.Rules, Options{Objective: FewestAtWorst})
		if p.Rules.Length < 3 && p.Rules.High-p.Rules.Low > 6 {
			continue // brute force would visit nearly every subset of the digits
		}
		worst, secrets := plain.FewestAtWorst(p)
		if _, ties, err := s.SolveFrom(t.Context(), p, 2); err != nil || ties[0].Total != secrets || s.Progress().Worst != worst {
			t.Fatalf("%v after %s: %v, %+v (%v); want %d at %d", p.Rules, p.History, ties, s.Progress(), err, secrets, worst)
		}
	}
}
