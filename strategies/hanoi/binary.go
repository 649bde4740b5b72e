package hanoi

// binary needs no memory of the pegs. Move m takes a disk from peg (m without its
// lowest set bit) mod 3 to peg (m plus that bit) mod 3. Its steps are moves.
//
// It counts in 64 bits: a taller tower would outlast the count by centuries.
func binary(p Problem, out *Stream) (steps int64) {
	pegs := [3]Peg{A, B, C}
	if p.Disks()%2 == 0 {
		pegs = [3]Peg{A, C, B} // or the tower would end on B
	}
	for m := uint64(1); m != 0 && m>>p.Disks() == 0; m++ {
		from, to := binaryMove(m)
		out.Put(NewMove(pegs[from], pegs[to]))
		steps++
	}
	return steps
}

// binaryMove reduces before it adds, since the sum itself overflows at m = 2^63.
func binaryMove(m uint64) (from, to uint64) {
	return m & (m - 1) % 3, ((m|(m-1))%3 + 1) % 3
}
