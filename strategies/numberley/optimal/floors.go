package optimal

const (
	impossible = 1 << 29 // a total greater than any real one
	unlimited  = 1 << 24 // a number of guesses greater than any game needs
)

// realLimit keeps "no limit" from shrinking as the totals of other cells are taken
// off it, so that what is shown to be impossible is known as such everywhere.
func realLimit(limit int) int {
	if limit > impossible/2 {
		return impossible
	}
	return limit
}

// floors holds the least conceivable total for each number of candidates. If a
// guess makes at most k cells besides the win, then at most one secret is found
// with the first guess, k with the second, k² with the third, and so on.
type floors struct {
	objective Objective
	totals    [][]int64 // by guesses left, then by size; the last is for any more guesses
	excess    [][]int64 // the same, less the size
}

func newFloors(secrets, cells int) floors {
	var f floors
	known := []int64{0} // for the sizes that can be solved with the guesses so far
	for guesses, width := 0, 1; ; guesses, width = guesses+1, width*max(cells, 1) {
		totals, excess := make([]int64, secrets+1), make([]int64, secrets+1)
		for size := range totals {
			totals[size], excess[size] = impossible, impossible
			if size < len(known) {
				totals[size], excess[size] = known[size], known[size]-int64(size)
			}
		}
		f.totals, f.excess = append(f.totals, totals), append(f.excess, excess)
		if len(known) > secrets {
			return f
		}
		for range min(width, secrets+1-len(known)) {
			known = append(known, known[len(known)-1]+int64(guesses+1))
		}
	}
}

// level returns the index of the tables for a number of guesses left.
func (f floors) level(left int) int { return min(max(left, 0), len(f.totals)-1) }

// of returns the floor for a number of candidates. It is exact for one or two.
func (f floors) of(size, left int) int { return int(f.totals[f.level(left)][size]) }

// withoutWin returns the floor when the first guess is not a candidate: that of
// one more candidate, less the one guess that would find it.
func (f floors) withoutWin(size, left int) int {
	floor := f.of(size+1, left)
	if floor == impossible || f.objective == FewestAtWorst { // where that guess is not the last, and counts nothing
		return floor
	}
	return floor - 1
}
