package numberley

import (
	"math/big"
	"reflect"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// isOwnSearch reports whether a guesser is the lab's exact search. Any other may call
// itself exhaustive, but its total proves nothing.
func isOwnSearch(s guessers.Strategy) bool {
	return reflect.ValueOf(s.New).Pointer() == reflect.ValueOf(builtIn("optimal").New).Pointer()
}

// bindingLimit returns the limit on guesses that the optimum must keep to, or 0. A limit
// on turns is one, unless the stored optimal strategy is within it anyway.
func (w Workload) bindingLimit() int {
	if w.MaxGuesses != 0 || w.maxTurns() >= DefaultMaxTurns {
		return w.MaxGuesses
	}
	if _, worst := storedScore(w.Rules); w.First == 0 && worst != nil && worst.Int64() <= int64(w.MaxTurns) {
		return 0
	}
	return w.MaxTurns
}

// storedScore has the referee play the stored optimal strategy of the preset that has the
// same rules, or only other names for its digits. It returns nil if there is none.
func storedScore(rules numberley.Rules) (total, worst *big.Int) {
	for _, preset := range numberley.Presets() {
		if !renamed(preset.Rules).SameGame(renamed(rules)) {
			continue
		}
		if score, err := scoreTree(guessers.StoredTree(guessers.Setup{Rules: preset.Rules}), preset.Rules.Secrets(), 1); err == nil {
			return score.Total, score.Worst
		}
	}
	return nil, nil
}

// renamed returns the same game with its digits counted from 0, unless 0 is special in it.
func renamed(r numberley.Rules) numberley.Rules {
	if r.LeadingZero || r.Low > 0 {
		r.Low, r.High, r.LeadingZero = 0, r.High-r.Low, true
	}
	return r
}

// A provedTotal is an optimum that the search has proved, and for which no strategy is stored.
type provedTotal struct {
	rules numberley.Rules
	limit int // on guesses, or 0
	total int64
}

// provedTotals are checked against the search by a test: the long ones by `make prove`.
func provedTotals() []provedTotal {
	with := func(r numberley.Rules, colours int, guesses numberley.Policy) numberley.Rules {
		r.High, r.Guesses = r.Low+colours-1, guesses
		return r
	}
	return []provedTotal{
		{numberley.Mastermind(), 5, 5626},
		{with(numberley.Mastermind(), 6, numberley.Consistent), 0, 5660},
		{with(numberley.Mastermind(), 7, numberley.Legal), 0, 11228},
		{with(numberley.BullsAndCows(), 10, numberley.Consistent), 0, 26688},
	}
}

// knownOptimum returns the least total, where it is known without a search.
func (w Workload) knownOptimum() (proved, presumed *big.Int) {
	if w.First != 0 {
		return nil, nil
	}
	limit := w.bindingLimit()
	if limit == 0 {
		proved, _ = storedScore(w.Rules)
	}
	for _, known := range provedTotals() {
		if known.limit == limit && renamed(known.rules).SameGame(renamed(w.Rules)) {
			proved = big.NewInt(known.total)
		}
	}
	return proved, nil
}
