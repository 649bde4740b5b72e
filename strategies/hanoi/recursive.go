package hanoi

// recursive is the textbook solution. Its steps are calls.
func recursive(p Problem, out *Stream) (steps int64) {
	return moveTower(p.Disks(), A, C, B, out)
}

// moveTower moves all but the largest disk aside, moves the largest, and moves
// the others back on top of it. It returns the number of calls made.
func moveTower(disks int, from, to, spare Peg, out *Stream) (calls int64) {
	if disks == 0 {
		return 1
	}
	calls = 1 + moveTower(disks-1, from, spare, to, out)
	out.Put(NewMove(from, to))
	return calls + moveTower(disks-1, spare, to, from, out)
}
