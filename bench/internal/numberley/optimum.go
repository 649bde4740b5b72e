package numberley

import (
	"math/big"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// bindingLimit returns the limit on guesses that the optimum must keep to, or 0. A limit
// on turns is one, unless an optimal strategy is known to be within it anyway.
func (w Workload) bindingLimit() int {
	if w.MaxGuesses != 0 || w.maxTurns() >= DefaultMaxTurns {
		return w.MaxGuesses
	}
	if worst, ok := storedWorst(w.Rules); ok && w.First == 0 && worst <= w.MaxTurns {
		return 0
	}
	return w.MaxTurns
}

// renamed returns the same game with its digits counted from 0, unless 0 is special in it.
func renamed(r numberley.Rules) numberley.Rules {
	if r.LeadingZero || r.Low > 0 {
		r.Low, r.High, r.LeadingZero = 0, r.High-r.Low, true
	}
	return r
}

// provedFor returns what is proved of a game, or of one that only has other names for its digits.
func provedFor(rules numberley.Rules, limit int) (provedTotal, bool) {
	for _, known := range provedTotals() {
		if known.limit == limit && renamed(known.rules).SameGame(renamed(rules)) {
			return known, true
		}
	}
	return provedTotal{}, false
}

// knownOptimum returns the least total, where it is known without a search.
func (w Workload) knownOptimum() (proved, presumed *big.Int) {
	if known, ok := provedFor(w.Rules, w.bindingLimit()); ok && w.First == 0 {
		return big.NewInt(known.total), nil
	}
	return nil, nil
}
