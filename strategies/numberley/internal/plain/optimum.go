package plain

import (
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// Impossible is the total of a position that cannot be won in time.
const Impossible = 1 << 20

// Optimum returns the least total within a number of guesses, for up to 256 candidates.
func Optimum(p numberley.Position, left int) int {
	return leastSum(p, left, func(int) int { return 1 })
}

// FewestAtWorst returns the least worst case, and the fewest secrets that need it.
func FewestAtWorst(p numberley.Position) (worst, secrets int) {
	for secrets = Impossible; secrets >= Impossible; {
		worst++
		secrets = leastSum(p, worst, func(left int) int {
			if left == 1 {
				return 1
			}
			return 0
		})
	}
	return worst, secrets
}

// A set has a bit for each of up to 256 candidates. An array would be twice as slow.
type set struct{ a, b, c, d uint64 }

// setOf returns those of a position's candidates that are among some codes.
func setOf(p numberley.Position, codes ...numberley.Code) set {
	var words [4]uint64
	for i, c := range p.Candidates {
		if slices.Contains(codes, c) {
			words[i/64] |= 1 << (i % 64)
		}
	}
	return set{words[0], words[1], words[2], words[3]}
}

func (s set) and(other set) set {
	return set{s.a & other.a, s.b & other.b, s.c & other.c, s.d & other.d}
}

func (s set) size() int {
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) + bits.OnesCount64(s.c) + bits.OnesCount64(s.d)
}

// A move is a guess: the candidate that it finds, if any, and its other cells.
type move struct {
	finds set
	cells []set
}

func moves(p numberley.Position) (all []move) {
	for _, guess := range Guesses(p) {
		m := move{finds: setOf(p, guess)}
		for _, cell := range p.Split(guess) {
			m.cells = append(m.cells, setOf(p, cell.Candidates...))
		}
		all = append(all, m)
	}
	return all
}

// leastSum returns the least that a strategy can pay, if each guess has a price for each
// candidate that it is made against. It tries every guess that tells anything, at every
// position, and gives one up only when the floors of its cells show that it is no better.
func leastSum(p numberley.Position, left int, price func(left int) int) int {
	type position struct {
		candidates set
		left       int
	}
	known, moves := map[position]int{}, moves(p)
	var least func(candidates set, left int) int
	least = func(candidates set, left int) int {
		size := candidates.size()
		switch {
		case size == 0:
			return 0
		case left == 0:
			return Impossible
		case size == 1:
			return price(left)
		case size == 2 && left >= 2:
			return 2*price(left) + price(left-1) // one, and then the other
		}
		here := position{candidates, min(left, size+1)}
		if total, ok := known[here]; ok {
			return total
		}
		// The next guess finds one candidate of a cell at most, so all the others need another.
		now, next, another := price(left), price(left-1), price(left-2)
		floor := func(cell set) int { return cell.size()*next + max(cell.size()-1, 0)*another }
		best := Impossible
		for _, m := range moves {
			if p.Rules.Guesses == numberley.Consistent && m.finds.and(candidates) == (set{}) {
				continue
			}
			total := size * now
			for _, cell := range m.cells {
				cell = cell.and(candidates)
				if cell == candidates {
					total = Impossible
				} else {
					total += floor(cell)
				}
			}
			for i := 0; i < len(m.cells) && total < best; i++ {
				cell := m.cells[i].and(candidates)
				total += least(cell, left-1) - floor(cell)
			}
			best = min(best, total)
		}
		known[here] = best
		return best
	}
	return least(setOf(p, p.Candidates...), left)
}
