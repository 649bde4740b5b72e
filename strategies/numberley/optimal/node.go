package optimal

import (
	"context"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/partition"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/symmetry"
)

// A node is a position as the search holds it.
type node struct {
	candidates []numberley.Code
	guesses    []numberley.Code // made so far
	left       int              // guesses still allowed
	key        key
	bound      bound
}

func (s *Search) node(p numberley.Position) *node {
	nodes := []node{{candidates: p.Candidates, left: s.left(p)}}
	n := &nodes[0]
	for _, turn := range p.History {
		n.guesses = append(n.guesses, turn.Guess)
	}
	s.knownBounds(nodes)
	return n
}

// knownBounds gives new nodes their keys and the best bounds that are known without
// work, and returns the sum of those.
func (s *Search) knownBounds(nodes []node) (total int) {
	for i := range nodes {
		n := &nodes[i]
		size := len(n.candidates)
		floor := s.floors.of(size, n.left)
		atWorst := s.options.Objective == FewestAtWorst
		// Guessing the candidates in turn takes no more guesses than there are.
		if size <= 2 || floor == impossible || atWorst && n.left > size {
			n.bound = newBound(floor, exact)
			continue
		}
		var k key
		// A limit of as many guesses as candidates cannot bind, so it is no part of the key for a total.
		if n.left < size || atWorst {
			k = keyOf(^numberley.Code(n.left))
		}
		for _, c := range n.candidates {
			k = k.plus(keyOf(c))
		}
		n.key, n.bound = k, newBound(floor, bySize)
	}
	// In a loop of their own, the look-ups wait for memory together.
	for i := range nodes {
		n := &nodes[i]
		if n.bound.effort() != exact {
			n.bound = max(n.bound, s.cache.get(n.key))
		}
		total += n.bound.total()
	}
	return total
}

func (s *Search) digits(n *node) symmetry.Digits {
	return symmetry.Classify(s.rules, symmetry.In(n.guesses...), symmetry.In(n.candidates...))
}

// A worker is one thread of a search, with its scratch space.
type worker struct {
	*Search
	ctx     context.Context
	counter *partition.Counter
	sieve   partition.Sieve
	scratch partition.List
	frames  []*frame // by depth

	// For sort:
	starts   []int32
	unsorted []option
}

// A frame is the scratch space for a node that is being expanded.
type frame struct {
	candidates partition.List
	others     *partition.List // nil if only candidates may be guessed
	group      *symmetry.Group
	options    []option

	// For the guess that is being tried:
	guesses []numberley.Code
	sorted  []numberley.Code // the candidates, cell by cell
	cells   []node
	order   []int32
}

func newWorker(s *Search) *worker { return &worker{Search: s, counter: s.layout.NewCounter()} }

func (s *Search) takeWorker(ctx context.Context) *worker {
	w := s.workers.Get().(*worker)
	w.ctx = ctx
	return w
}

func (w *worker) frame(n *node) *frame {
	for len(w.frames) <= len(n.guesses) {
		w.frames = append(w.frames, new(frame))
	}
	return w.frames[len(n.guesses)]
}

// learn records a better bound for a node. Once the search has been interrupted
// its totals mean nothing, so none is kept.
func (w *worker) learn(n *node, total int, effort bound) {
	n.bound = max(n.bound, newBound(max(total, n.bound.total()), effort))
	if w.ctx.Err() == nil {
		w.cache.put(n.key, n.bound)
	}
}
