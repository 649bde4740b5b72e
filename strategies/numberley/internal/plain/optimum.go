package plain

import (
	"encoding/binary"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// Impossible is the total of a position that cannot be won in time.
const Impossible = 1 << 20

// Optimum returns the least total within a number of guesses. It tries every
// guess that tells anything, at every position, and prunes nothing.
func Optimum(p numberley.Position, left int) int {
	return leastSum(p, left, func(candidates, _ int) int { return candidates })
}

// FewestAtWorst returns the least worst case, and the fewest secrets that need it.
func FewestAtWorst(p numberley.Position) (worst, secrets int) {
	for secrets = Impossible; secrets >= Impossible; {
		worst++
		secrets = leastSum(p, worst, func(candidates, left int) int {
			if left == 1 {
				return candidates
			}
			return 0
		})
	}
	return worst, secrets
}

// leastSum returns the least sum of a cost over the positions of a strategy.
func leastSum(p numberley.Position, left int, cost func(candidates, left int) int) int {
	known := map[string]int{}
	var least func(p numberley.Position, left int) int
	least = func(p numberley.Position, left int) int {
		if left == 0 {
			return Impossible
		}
		bytes := []byte{byte(min(left, len(p.Candidates)+1))}
		for _, c := range p.Candidates {
			bytes = binary.AppendUvarint(bytes, uint64(c))
		}
		key := string(bytes)
		if total, ok := known[key]; ok {
			return total
		}
		best := Impossible
		for _, guess := range Guesses(p) {
			total := cost(len(p.Candidates), left)
			for _, cell := range p.Split(guess) {
				if len(cell.Candidates) == len(p.Candidates) {
					total = Impossible
				} else {
					total += least(cell, left-1)
				}
			}
			best = min(best, total)
		}
		known[key] = best
		return best
	}
	return least(p, left)
}
