package hanoi

import (
	"fmt"
	"math/big"
)

// towerMoves returns 2^disks - 1, the least moves for a tower on three pegs.
func towerMoves(disks int) *big.Int {
	one := big.NewInt(1)
	return new(big.Int).Sub(new(big.Int).Lsh(one, uint(disks)), one)
}

func classicMoves(p Problem) *big.Int { return towerMoves(p.Disks()) }

// ClassicMove returns the k-th move, from 1, of the shortest solution for a tower
// on three pegs, with the disk that moves and the position after it. It takes one
// step for each disk, however large k is.
func ClassicMove(disks int, k *big.Int) (move Move, disk int, after Position, err error) {
	if err := checkSize(disks, 3); err != nil {
		return 0, 0, "", err
	}
	if last := towerMoves(disks); k.Sign() < 1 || k.Cmp(last) > 0 {
		return 0, 0, "", fmt.Errorf("there is no move %v: with %d disks the moves are 1 to %v", k, disks, last)
	}
	// The largest disk moves half way through, so the top bit of k says whether
	// it has moved, and with that where the smaller disks are going.
	letters := make([]byte, disks)
	disk = int(k.TrailingZeroBits()) + 1
	from, to := A, C
	for d := disks; d >= 1; d-- {
		if d == disk {
			move = NewMove(from, to)
		}
		if k.Bit(d-1) == 0 {
			letters[d-1], to = 'A'+byte(from), third(from, to)
		} else {
			letters[d-1], from = 'A'+byte(to), third(from, to)
		}
	}
	return move, disk, Position(letters), nil
}
