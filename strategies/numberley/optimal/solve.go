package optimal

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/partition"
)

// solve returns a node's least total if that is below the limit, and otherwise a
// lower bound that is at least the limit.
func (w *worker) solve(n *node, limit int) int {
	limit = realLimit(limit)
	if n.bound.effort() < byOnePly && n.bound.total() < limit {
		w.lookAhead(n)
	}
	if n.bound.effort() == exact || n.bound.total() >= limit {
		return n.bound.total()
	}
	f := w.frame(n)
	w.list(n, f, limit)
	if best := w.bestOption(n, f, limit); best < limit {
		w.learn(n, best, exact)
	} else {
		w.learn(n, limit, byOnePly)
	}
	return n.bound.total()
}

// try returns the least total after a guess if that is below the limit, and
// otherwise at least the limit. It tightens the cells' bounds in three rounds of
// rising cost; most guesses are refuted in the first.
func (w *worker) try(n *node, candidates *partition.List, guess numberley.Code, limit int) int {
	cells := w.split(n, candidates, guess)
	if len(cells) == 1 && len(cells[0].candidates) == len(n.candidates) || w.ctx.Err() != nil {
		return impossible // the guess tells nothing, or nobody is waiting
	}
	total := w.options.Objective.step(len(n.candidates), n.left) + w.knownBounds(cells)
	for i := 0; i < len(cells) && total < limit; i++ {
		if cell := &cells[i]; cell.bound.effort() == bySize {
			total -= cell.bound.total()
			w.candidateBound(cell)
			total += cell.bound.total()
		}
	}
	for i := len(cells) - 1; i >= 0 && total < limit; i-- {
		if cell := &cells[i]; cell.bound.effort() < byOnePly {
			total -= cell.bound.total()
			w.lookAhead(cell)
			total += cell.bound.total()
		}
	}
	if limit == impossible && n.left < len(n.candidates) {
		slices.Reverse(cells) // whether the guess can work at all shows in its largest cell
	}
	for i := 0; i < len(cells) && total < limit; i++ {
		// Small cells first, so that the costly ones get the least slack.
		total -= cells[i].bound.total()
		total += w.solve(&cells[i], limit-total)
	}
	return total
}

// split returns the cells of a guess that do not win, smallest first.
func (w *worker) split(n *node, candidates *partition.List, guess numberley.Code) []node {
	f := w.frame(n)
	f.guesses = append(append(f.guesses[:0], n.guesses...), guess)
	f.sorted = slices.Grow(f.sorted[:0], len(n.candidates))[:len(n.candidates)]
	cellOf := w.counter.Cells(guess, candidates)
	var next [256]int32
	for _, cell := range cellOf {
		next[cell]++
	}
	win := len(w.layout.Replies())
	f.order = f.order[:0]
	for cell, size := range next[:win] {
		if size > 0 {
			f.order = append(f.order, size<<8|int32(cell))
		}
	}
	slices.Sort(f.order)
	f.cells = slices.Grow(f.cells[:0], len(f.order))[:len(f.order)]
	start := int32(0)
	for i, entry := range f.order {
		size, cell := entry>>8, &f.cells[i]
		cell.candidates, cell.guesses, cell.left = f.sorted[start:start+size], f.guesses, n.left-1
		next[uint8(entry)] = start
		start += size
	}
	next[win] = start
	for i, cell := range cellOf {
		f.sorted[next[cell]] = n.candidates[i]
		next[cell]++
	}
	return f.cells
}
