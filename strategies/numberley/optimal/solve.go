package optimal

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// solve returns a node's least total if that is below the limit, and otherwise a
// lower bound that is at least the limit.
func (w *worker) solve(n *node, limit int) int {
	limit = realLimit(limit)
	if n.bound.total() < limit {
		w.lookAhead(n)
	}
	for step := 1; n.bound.effort() != exact && n.bound.total() < limit; step *= 2 {
		// A small node's total is nearly always close to its bound, and few guesses come that close.
		reach := limit
		if n.size <= smallSet && step <= 4 && w.options.Objective == LeastTotal && !w.inBeam(n) {
			reach = min(limit, n.bound.total()+step)
		}
		f := w.frame(n)
		w.list(n, f, reach)
		if best := w.bestOption(n, f, reach); best < reach {
			w.learn(n, best, exact)
		} else {
			w.learn(n, reach, byOnePly)
		}
	}
	return n.bound.total()
}

// try returns the least total after a guess if that is below the limit, and
// otherwise at least the limit. It raises the cells' bounds in rounds of
// rising cost; most guesses are refuted in the first.
func (w *worker) try(n *node, f *frame, guess numberley.Code, limit int) int {
	total := w.sizeUp(n, f, guess)
	if total >= impossible || w.ctx.Err() != nil {
		return impossible
	}
	total = w.boundSmallCells(n, f, guess, total, limit)
	if total >= limit {
		return total
	}
	cells := w.cells(n, f, guess)
	for _, raise := range []func(*worker, *node){(*worker).recall, (*worker).lookAhead} {
		for i := len(cells) - 1; i >= 0 && total < limit; i-- {
			if cell := &cells[i]; cell.bound.effort() != exact {
				total -= cell.bound.total()
				raise(w, cell)
				total += cell.bound.total()
			}
		}
	}
	if limit >= impossible && n.left < n.size {
		slices.Reverse(cells) // whether the guess can work at all shows in its largest cell
	}
	return w.raiseAll(cells, total, limit)
}

// raiseAll searches some cells until a total, of which their bounds are part, is exact or reaches the limit.
func (w *worker) raiseAll(cells []node, total, limit int) int {
	if limit < impossible {
		total = w.raiseTogether(cells, total, limit)
	}
	for i := 0; i < len(cells) && total < limit; i++ {
		// Small cells first, so that the costly ones get the least slack.
		total -= cells[i].bound.total()
		total += w.solve(&cells[i], limit-total)
	}
	return total
}

// raiseTogether asks each cell for a share of what a total lacks to reach the limit, and returns
// the new total. A bound's last few points cost the most to prove, so a little from every cell
// is cheaper than all from some.
func (w *worker) raiseTogether(cells []node, total, limit int) int {
	weight := func(cell *node) int {
		if cell.bound.effort() == exact {
			return 0
		}
		return min(cell.size, 40)
	}
	rest := 0
	for i := range cells {
		rest += weight(&cells[i])
	}
	for i := 0; rest > 0 && total < limit; i++ {
		if cell, own := &cells[i], weight(&cells[i]); own > 0 {
			share := min((limit-total)*own/rest+1, limit-total)
			rest -= own
			total -= cell.bound.total()
			total += w.solve(cell, cell.bound.total()+share)
		}
	}
	return total
}
