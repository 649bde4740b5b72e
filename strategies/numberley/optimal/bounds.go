package optimal

import "github.com/puzzlelab/puzzlelab/strategies/numberley"

// A total of at most twice the candidates is never a mere bound. It comes only from
// a candidate that leaves at most one pair, or from another guess that leaves
// none, and the floors of such cells are exact.
//
// Under FewestAtWorst the floors are exact with two guesses left, as each cell is one secret.
func (w *worker) effortFor(n *node, total int) bound {
	if w.options.Objective == FewestAtWorst && n.left == 2 || w.options.Objective == LeastTotal && total <= 2*len(n.candidates) {
		return exact
	}
	return byOnePly
}

// candidateBound raises a node's bound cheaply: it looks one ply ahead with only the
// candidates as guesses, and assumes the best of all others. It returns the bound
// for the best candidate.
func (w *worker) candidateBound(n *node) int {
	w.counter.Load(n.candidates)
	least := w.scan(n, w.layout.Pack(&w.scratch, n.candidates), true, impossible, nil)
	if other := w.floors.withoutWin(len(n.candidates), n.left); other < least && w.rules.Guesses != numberley.Consistent {
		w.learn(n, other, byCandidates)
	} else {
		w.learn(n, least, w.effortFor(n, least))
	}
	return least
}

// lookAhead raises a node's bound to the least, over all guesses, of the floors
// of their cells.
func (w *worker) lookAhead(n *node) {
	least := w.candidateBound(n)
	if n.bound.effort() < byOnePly {
		least = w.scan(n, w.catalog.Guesses(w.digits(n)), false, least, nil)
		w.learn(n, least, w.effortFor(n, least))
	}
}
