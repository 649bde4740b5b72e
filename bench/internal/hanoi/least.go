package hanoi

import (
	"math/big"

	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// provedPegs is the most pegs for which the Frame-Stewart number is proved to be least.
const provedPegs = 4

// leastMoves returns the Frame-Stewart number of a tower, by a formula that the
// solver of that name does not use: each further disk costs 2^t more moves, and t
// stays the same for C(t+pegs-3, t) disks.
func leastMoves(disks, pegs int) *big.Int {
	moves := new(big.Int)
	for t, run := 0, 1; disks > 0; t, run = t+1, run*(t+pegs-2)/(t+1) {
		taken := min(run, disks)
		moves.Add(moves, new(big.Int).Lsh(big.NewInt(int64(taken)), uint(t)))
		disks -= taken
	}
	return moves
}

// allPositions lists the positions on three pegs.
func allPositions(disks int) []hanoi.Position {
	positions := []hanoi.Position{""}
	for range disks {
		var longer []hanoi.Position
		for _, largest := range []hanoi.Position{"A", "B", "C"} {
			for _, p := range positions {
				longer = append(longer, p+largest)
			}
		}
		positions = longer
	}
	return positions
}

// allDistances returns the least moves for every pair of positions, row by row,
// from trying every move on a board.
func allDistances(positions []hanoi.Position) []uint8 {
	index := map[hanoi.Position]int{}
	for i, p := range positions {
		index[p] = i
	}
	neighbours := make([][]int, len(positions))
	for i, p := range positions {
		for pegs := range hanoi.Peg(9) {
			board := hanoi.NewBoard(hanoi.Problem{Pegs: 3, From: p})
			if _, err := board.Play(hanoi.NewMove(pegs/3, pegs%3)); err == nil {
				neighbours[i] = append(neighbours[i], index[board.Position()])
			}
		}
	}
	distances := make([]uint8, len(positions)*len(positions))
	for source := range positions {
		row := distances[source*len(positions):]
		for queue := []int{source}; len(queue) > 0; queue = queue[1:] {
			for _, next := range neighbours[queue[0]] {
				if row[next] == 0 && next != source {
					row[next], queue = row[queue[0]]+1, append(queue, next)
				}
			}
		}
	}
	return distances
}
