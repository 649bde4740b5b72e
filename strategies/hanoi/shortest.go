package hanoi

import "math/big"

// shortest knows that the largest disk that must move is sometimes better moved
// twice, by way of the third peg (Hinz, 1992): from BBA to AAB that takes 5 moves,
// not 7. It counts both ways and takes the shorter. Its steps are calls.
func shortest(p Problem, out *Stream) (steps int64) {
	if largestOnceMoves(p).Cmp(shortestMoves(p)) == 0 {
		return largestOnce(p, out)
	}
	disk := largestDiffering(p)
	from, to := p.From.Peg(disk), p.To.Peg(disk)
	spare := third(from, to)
	steps = gather(p.From[:disk-1], to, out)
	out.Put(NewMove(from, spare))
	steps += moveTower(disk-1, to, from, spare, out)
	out.Put(NewMove(spare, to))
	return steps + scatter(from, p.To[:disk-1], out)
}

func shortestMoves(p Problem) *big.Int {
	once, disk := largestOnceMoves(p), largestDiffering(p)
	if disk == 0 {
		return once
	}
	from, to := p.From.Peg(disk), p.To.Peg(disk)
	twice := sum(gatherMoves(p.From[:disk-1], to), towerMoves(disk-1), gatherMoves(p.To[:disk-1], from), big.NewInt(2))
	if twice.Cmp(once) < 0 {
		return twice
	}
	return once
}
