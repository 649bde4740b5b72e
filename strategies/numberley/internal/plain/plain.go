// Package plain holds the obvious, slow twins of the tuned algorithms, and the
// random games on which tests compare the two. Only tests import it.
package plain

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// Guesses returns all that may be guessed at a position, in ascending order.
func Guesses(p numberley.Position) []numberley.Code {
	if p.Rules.Guesses == numberley.Consistent {
		return p.Candidates
	}
	return p.Rules.ForGuesses().Secrets()
}

// Sizes returns the sizes of a guess's cells, the winning one included, ascending.
func Sizes(guess numberley.Code, candidates []numberley.Code) []int {
	var cells [16][16]int
	for _, c := range candidates {
		reply := numberley.Score(c, guess)
		cells[reply.Common][reply.Placed]++
	}
	sizes := make([]int, 0, 16)
	for common := range guess.Len() + 1 {
		for _, size := range cells[common][:common+1] {
			if size > 0 {
				sizes = append(sizes, size)
			}
		}
	}
	slices.Sort(sizes)
	return sizes
}

// Greedy scores every guess and takes the best; on a tie a candidate; then the lowest.
func Greedy(p numberley.Position, score func(sizes []int) int64) numberley.Code {
	best := p.Candidates[0]
	least := score(Sizes(best, p.Candidates))
	isCandidate := func(c numberley.Code) bool { return slices.Contains(p.Candidates, c) }
	for _, guess := range Guesses(p) {
		s := score(Sizes(guess, p.Candidates))
		if s < least || s == least && isCandidate(guess) && !isCandidate(best) {
			best, least = guess, s
		}
	}
	return best
}

// Total plays every candidate through a tree of guesses and adds up the turns.
func Total(p numberley.Position, guess func(numberley.Position) numberley.Code) (total, worst int) {
	total, worst = len(p.Candidates), 1
	for _, cell := range p.Split(guess(p)) {
		t, w := Total(cell, guess)
		total, worst = total+t, max(worst, w+1)
	}
	return total, worst
}
