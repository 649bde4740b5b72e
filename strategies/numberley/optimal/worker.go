package optimal

import (
	"context"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/partition"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/symmetry"
)

// A worker is one thread of a search, with its scratch space.
type worker struct {
	*Search
	ctx     context.Context
	counter *partition.Counter
	sieve   partition.Sieve
	scratch partition.List
	floors  map[[2]int]*floors
	frames  []*frame // by depth
	renamer *symmetry.Renamer

	best, estimates []int64 // for listBeam

	// For sort:
	starts   []int32
	unsorted []option
}

// A frame is the scratch space for a node that is being expanded.
type frame struct {
	candidates partition.List
	others     *partition.List // nil if only candidates may be guessed
	floors     *floors
	group      *symmetry.Group
	options    []option

	// For the guess that is being tried:
	guesses []numberley.Code
	masks   partition.Mask
	cells   []node
	words   int // in a mask
	sized   []sizedCell
}

func (s *Search) takeWorker(ctx context.Context) *worker {
	w := s.workers.Get().(*worker)
	w.ctx = ctx
	return w
}

func (w *worker) frame(n *node) *frame {
	for len(w.frames) <= len(n.guesses) {
		w.frames = append(w.frames, &frame{
			candidates: partition.List{Loadable: true},
			cells:      make([]node, w.layout.Branches()),
			sized:      make([]sizedCell, 0, 256),
		})
	}
	return w.frames[len(n.guesses)]
}
