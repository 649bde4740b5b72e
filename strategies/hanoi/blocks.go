package hanoi

// blockDisks is the tallest tower that is kept as a block: 4095 moves, so that all
// the blocks in use stay in the processor's nearest cache.
const blockDisks = 12

// blocks uses the fact that a small tower always goes between two pegs by the same
// moves. It writes those runs down once, and then copies them. Its steps are moves.
func blocks(p Problem, out *Stream) (steps int64) {
	// The run for a tower is the runs for the next smaller one, around one move.
	// Towers of one height all travel the same way round, so three runs suffice.
	height := min(p.Disks(), blockDisks)
	size := 1 << height // one more than a run, so that each starts where copying is fastest
	memory := make([]Move, 6*size)
	var runs, smaller [3][]Move // by the peg that they start from
	for peg := range runs {
		runs[peg] = memory[2*peg*size:][:0]
		smaller[peg] = memory[(2*peg+1)*size:][:0]
	}
	for disks := 1; disks <= height; disks++ {
		runs, smaller = smaller, runs
		for from := range Peg(3) {
			to := (from + 2 - Peg(p.Disks()-disks)%2) % 3
			runs[from] = append(runs[from][:0], smaller[from]...)
			runs[from] = append(runs[from], NewMove(from, to))
			runs[from] = append(runs[from], smaller[third(from, to)]...)
		}
	}

	var move func(disks int, from, to, spare Peg)
	move = func(disks int, from, to, spare Peg) {
		if disks == height {
			out.PutAll(runs[from])
			steps += int64(len(runs[from]))
			return
		}
		move(disks-1, from, spare, to)
		out.Put(NewMove(from, to))
		steps++
		move(disks-1, spare, to, from)
	}
	move(p.Disks(), A, C, B)
	return steps
}
