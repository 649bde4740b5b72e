package numberley

import (
	"math/big"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A provedTotal is an optimum that the search has proved.
type provedTotal struct {
	rules numberley.Rules
	limit int // on guesses, or 0
	total int64
}

// provedTotals are the figures of docs/optimum.md. A test proves the quick ones again, and
// `make prove` all of them.
func provedTotals() []provedTotal {
	with := func(r numberley.Rules, places, colours int, guesses numberley.Policy) numberley.Rules {
		r.Length, r.High, r.Guesses = places, r.Low+colours-1, guesses
		return r
	}
	mastermind := numberley.Mastermind()
	bullsAndCows := numberley.BullsAndCows()
	totals := []provedTotal{
		{numberley.Numberley(), 0, 23283},
		{numberley.Numberley(), 7, 23283},
		{mastermind, 5, 5626},
		{with(mastermind, 4, 8, numberley.Legal), 6, 20473},
		{with(mastermind, 4, 6, numberley.Consistent), 0, 5660},
		{with(mastermind, 5, 8, numberley.Consistent), 0, 179929},
		{with(bullsAndCows, 4, 10, numberley.Consistent), 0, 26688},
	}
	// By places, the totals from 2 colours on with repeats, and from as many colours as places without.
	for places, row := range [][]int64{
		2: {8, 21, 45, 81, 132, 198, 284, 388, 517, 667, 847},
		3: {18, 73, 206, 451, 854, 1474, 2359, 3596, 5242, 7361, 10076},
		4: {44, 246, 905, 2463, 5625, 11228, 20471, 34666, 55632, 85414},
		5: {97, 816, 3954, 13496, 36721, 85645},
		6: {224, 2649, 17281},
		7: {496, 8715},
		8: {1104, 28430},
	} {
		for i, total := range row {
			totals = append(totals, provedTotal{rules: with(mastermind, places, 2+i, numberley.Legal), total: total})
		}
	}
	for places, row := range [][]int64{
		2: {3, 13, 30, 60, 103, 161, 238, 332, 451, 589, 758},
		3: {15, 72, 196, 436, 836, 1449, 2337, 3575, 5204, 7343},
		4: {86, 462, 1446, 3639, 7817, 14914, 26274, 43537, 68447},
		5: {535, 3434, 12305, 34444},
		6: {3924},
	} {
		for i, total := range row {
			totals = append(totals, provedTotal{
				rules: with(bullsAndCows, places, places+i, numberley.Legal),
				total: total,
			})
		}
	}
	return totals
}

// storedWorst returns the longest game of the optimal strategy that the lab carries for a
// game, or for one that only has other names for its digits.
func storedWorst(rules numberley.Rules) (guesses int, stored bool) {
	for preset, worst := range map[numberley.Rules]int{
		numberley.Numberley():    7,
		numberley.BullsAndCows(): 7,
		numberley.Mastermind():   6,
	} {
		if renamed(preset).SameGame(renamed(rules)) {
			return worst, true
		}
	}
	return 0, false
}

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
