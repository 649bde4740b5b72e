package hanoi

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/internal/work"
)

// maxPositions is the most that bfs will search, at a byte or two each.
const maxPositions = 1 << 26

func positions(p Problem) float64 { return math.Pow(float64(p.Pegs), float64(p.Disks())) }

// bfs knows only the rules. It spreads out from the goal, one move at a time, until
// it meets the start, so its solution is a shortest one by construction. Its work
// is the positions visited, of up to pegs^disks.
type bfs struct{ work.Counter }

// A numbering writes a position as a number in base pegs, a digit for each disk.
type numbering struct {
	pegs   uint32
	weight []uint32 // of each disk's digit, smallest disk first
}

func (n numbering) of(p Position) (number uint32) {
	for i, weight := range n.weight {
		number += weight * uint32(p.Peg(i+1))
	}
	return number
}

// tops sets each peg's entry to the weight of its top disk, which grows with the
// disk's size, or to noDisk.
func (n numbering) tops(number uint32, tops []uint32) {
	for peg := range tops {
		tops[peg] = noDisk
	}
	for _, weight := range n.weight {
		peg := number % n.pegs
		tops[peg], number = min(tops[peg], weight), number/n.pegs
	}
}

const noDisk = math.MaxUint32

// Solve implements Solver.
func (b *bfs) Solve(ctx context.Context, p Problem, out *Stream) error {
	if positions(p) > maxPositions {
		return fmt.Errorf("bfs would search %.3g positions, and its limit is %d", positions(p), maxPositions)
	}
	n, count := numbering{pegs: uint32(p.Pegs)}, uint32(1)
	for range p.Disks() {
		n.weight, count = append(n.weight, count), count*n.pegs
	}
	start, goal := n.of(p.From), n.of(p.To)
	tops := make([]uint32, p.Pegs)

	// For each position reached, the move that leads one step nearer to the goal.
	// No real move is 0, which would go from A to A.
	toward := make([]Move, count)
	toward[goal] = NewMove(B, B)
	var next []uint32
	for ring := []uint32{goal}; toward[start] == 0; ring, next = next, ring[:0] {
		b.Add(int64(len(ring)))
		for part := range slices.Chunk(ring, 1<<14) {
			if err := ctx.Err(); err != nil {
				return err
			}
			next = spread(n, part, tops, toward, next)
		}
	}
	for at := start; at != goal; {
		move := toward[at]
		out.Put(move)
		n.tops(at, tops)
		at += tops[move.From()] * (uint32(move.To()) - uint32(move.From()))
	}
	return nil
}

// spread appends to next the new positions that are one move from those in ring.
func spread(n numbering, ring, tops []uint32, toward []Move, next []uint32) []uint32 {
	for _, at := range ring {
		n.tops(at, tops)
		for a := range tops {
			for b := range a {
				// Between two pegs only the smaller top disk can move.
				from, to := a, b
				if tops[b] < tops[a] {
					from, to = b, a
				}
				if neighbour := at + tops[from]*uint32(to-from); tops[from] != noDisk && toward[neighbour] == 0 {
					toward[neighbour] = NewMove(Peg(to), Peg(from))
					next = append(next, neighbour)
				}
			}
		}
	}
	return next
}
