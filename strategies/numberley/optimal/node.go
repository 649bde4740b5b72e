package optimal

import (
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/partition"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/symmetry"
)

// A node is a position as the search holds it. Most are refuted while they are no more than
// a mask of their parent's candidates.
type node struct {
	facts
	parent     *frame // nil for a node that was given as a position
	mask       partition.Mask
	guesses    []numberley.Code // made so far
	candidates []numberley.Code // empty until codes is called
}

// facts are what has been found out about a node.
type facts struct {
	size       int
	left       int  // guesses still allowed
	branches   int  // no guess makes more cells than this besides the win, here or further down
	narrowed   bool // some guess makes that many here
	fixedOrder bool // its guesses are listed in the order that decides between equally good ones
	bound      bound
	key        key // 0 until the cache has been asked
}

// node returns the node for a position, with what the cache knows of it.
func (w *worker) node(p numberley.Position) *node {
	n := &node{
		facts:      facts{size: len(p.Candidates), left: w.left(p), branches: w.layout.Branches()},
		guesses:    symmetry.Guessed(p.History),
		candidates: p.Candidates,
	}
	if floor := w.floor(p); floor == impossible || n.size <= w.exactlyKnown(n.left) {
		n.raise(floor, exact)
	} else {
		n.raise(floor, bySize)
		w.recall(n)
	}
	return n
}

// codes returns a node's candidates.
func (n *node) codes() []numberley.Code {
	if len(n.candidates) == 0 {
		for i := range n.mask.All() {
			n.candidates = append(n.candidates, n.parent.candidates.Codes[i])
		}
	}
	return n.candidates
}

// recall raises a node's bound to the one in the cache, which knows a set up to symmetry.
func (w *worker) recall(n *node) {
	// A limit of as many guesses as candidates cannot bind, so it is no part of the key for a total.
	if n.left < n.size || w.options.Objective == FewestAtWorst {
		n.key = keyOf(^numberley.Code(n.left))
	}
	if w.inBeam(n) {
		n.key = n.key.plus(keyOf(^numberley.Code(w.beam.width << 32)))
	}
	for _, c := range w.renamer.Standard(n.codes()) {
		n.key = n.key.plus(keyOf(c))
	}
	n.bound = max(n.bound, w.cache.get(n.key))
}

// raise gives a node a better bound.
func (n *node) raise(total int, effort bound) {
	n.bound = max(n.bound, newBound(max(total, n.bound.total()), effort))
}

// learn raises a node's bound, and has the cache keep it. Once the search has been
// interrupted its totals mean nothing, so none is kept.
func (w *worker) learn(n *node, total int, effort bound) {
	n.raise(total, effort)
	if w.ctx.Err() != nil {
		return
	}
	w.cache.put(n.key, n.bound)
	if w.journal != nil && (len(n.guesses) <= 2 || n.size >= w.journal.minSize) && w.beam == nil {
		w.journal.add(n.key, n.bound)
	}
}
