package hanoi

import "math/big"

// largestOnce goes between any two positions on three pegs the obvious way: clear
// the smaller disks onto the third peg, move the largest disk that must move, and
// deal the smaller ones out. That is legal, but not always shortest. Its steps are
// calls.
func largestOnce(p Problem, out *Stream) (steps int64) {
	disk := largestDiffering(p)
	if disk == 0 {
		return 1
	}
	from, to := p.From.Peg(disk), p.To.Peg(disk)
	steps = gather(p.From[:disk-1], third(from, to), out)
	out.Put(NewMove(from, to))
	return steps + scatter(third(from, to), p.To[:disk-1], out)
}

func largestOnceMoves(p Problem) *big.Int {
	disk := largestDiffering(p)
	if disk == 0 {
		return new(big.Int)
	}
	spare := third(p.From.Peg(disk), p.To.Peg(disk))
	return sum(gatherMoves(p.From[:disk-1], spare), big.NewInt(1), gatherMoves(p.To[:disk-1], spare))
}

// largestDiffering returns the largest disk that is out of place, or 0.
func largestDiffering(p Problem) int {
	disk := p.Disks()
	for disk > 0 && p.From.Peg(disk) == p.To.Peg(disk) {
		disk--
	}
	return disk
}

// gather builds a tower of a position's disks on one peg, by the shortest way.
func gather(from Position, to Peg, out *Stream) (calls int64) {
	disk := len(from)
	if disk == 0 {
		return 1
	}
	at, smaller := from.Peg(disk), from[:disk-1]
	if at == to {
		return 1 + gather(smaller, to, out)
	}
	calls = 1 + gather(smaller, third(at, to), out)
	out.Put(NewMove(at, to))
	return calls + moveTower(disk-1, third(at, to), to, at, out)
}

// scatter is gather played backwards.
func scatter(from Peg, to Position, out *Stream) (calls int64) {
	disk := len(to)
	if disk == 0 {
		return 1
	}
	target, smaller := to.Peg(disk), to[:disk-1]
	if target == from {
		return 1 + scatter(from, smaller, out)
	}
	calls = 1 + moveTower(disk-1, from, third(from, target), target, out)
	out.Put(NewMove(from, target))
	return calls + scatter(third(from, target), smaller, out)
}

// gatherMoves counts gather's moves: 2^(d-1) for each disk d that has to move.
func gatherMoves(from Position, to Peg) *big.Int {
	moves := new(big.Int)
	for disk := len(from); disk >= 1; disk-- {
		if at := from.Peg(disk); at != to {
			moves.SetBit(moves, disk-1, 1)
			to = third(at, to)
		}
	}
	return moves
}

func sum(terms ...*big.Int) *big.Int {
	total := new(big.Int)
	for _, term := range terms {
		total.Add(total, term)
	}
	return total
}
