package optimal

import "github.com/puzzlelab/puzzlelab/strategies/numberley"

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

// floor returns the least conceivable total for a number of candidates, if no guess makes more
// than so many cells besides the win. Then at most one secret is found with the first guess, k
// with the second, k² with the third, and so on. It is exact for one or two candidates.
func (o Objective) floor(size, branches, left int) (total int) {
	for found := 1; size > 0; found *= max(branches, 1) {
		if left <= 0 {
			return impossible
		}
		total += o.step(size, left)
		size -= found
		left--
	}
	return total
}

// floorWithoutWin returns the floor when the first guess is not a candidate: that of
// one more candidate, less what finding that one adds.
func (o Objective) floorWithoutWin(size, branches, left int) int {
	floor := o.floor(size+1, branches, left)
	if floor == impossible {
		return floor
	}
	return floor - o.step(1, left)
}

// floors are those of the cells of a set, by their sizes.
type floors struct {
	all        []int64
	excess     []int64 // what each is above the cost of the next guess
	withoutWin []int
}

// cellFloors returns the floors of a node's cells, which the caller must not change.
func (w *worker) cellFloors(n *node) *floors {
	o := w.options.Objective
	left := min(n.left-1, int(w.rules.Count())+1)
	at := [2]int{n.branches, left}
	f := w.floors[at]
	if f == nil {
		f = new(floors)
		w.floors[at] = f
	}
	for size := len(f.all); size <= n.size; size++ {
		floor := o.floor(size, n.branches, left)
		without := o.floorWithoutWin(size, n.branches, left)
		f.all = append(f.all, int64(floor))
		f.excess = append(f.excess, int64(floor-size*o.step(1, left)))
		f.withoutWin = append(f.withoutWin, without)
	}
	return f
}

// floor returns the floor of a position of which only the size is known.
func (s *Search) floor(p numberley.Position) int {
	return s.options.Objective.floor(len(p.Candidates), s.layout.Branches(), s.left(p))
}

// exactlyKnown returns the most candidates that are best guessed in turn, so that their floor is their total.
func (s *Search) exactlyKnown(left int) int {
	if s.options.Objective == FewestAtWorst {
		return max(left-1, 2)
	}
	return 2
}
