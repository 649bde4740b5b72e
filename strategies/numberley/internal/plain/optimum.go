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
	known := map[string]int{}
	var least func(p numberley.Position, left int) int
	least = func(p numberley.Position, left int) int {
		if left == 0 {
			return Impossible
		}
		bytes := []byte{byte(min(left, len(p.Candidates)))}
		for _, c := range p.Candidates {
			bytes = binary.AppendUvarint(bytes, uint64(c))
		}
		key := string(bytes)
		if total, ok := known[key]; ok {
			return total
		}
		best := Impossible
		for _, guess := range Guesses(p) {
			total := len(p.Candidates)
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
