package partition

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A Counter counts the cells of one set of candidates for a block of guesses at
// a time. It is scratch space for one goroutine.
type Counter struct {
	*Layout
	n       int
	tables  []byte
	guess   []byte         // the tables of one guess, for Cells
	scored  []byte         // a vector of replies for each candidate of a batch
	counts  [][Lanes]uint8 // by cell; exact if n <= maxBatch
	wide    [][Lanes]int32 // by cell; used if n > maxBatch
	sizes   []int
	matches []byte
}

// NewCounter returns a counter with no candidates.
func (l *Layout) NewCounter() *Counter {
	return &Counter{
		Layout: l,
		scored: make([]byte, (maxBatch+candidateN)*Lanes),
		counts: make([][Lanes]uint8, len(l.bytes)+1),
		wide:   make([][Lanes]int32, len(l.replies)),
	}
}

// Load sets the candidates. There must be at least one.
func (c *Counter) Load(candidates []numberley.Code) {
	c.n = len(candidates)
	c.tables = c.tabulate(c.tables, candidates)
}

// Count counts the cells for each guess of a block.
func (c *Counter) Count(guesses *List, block int) {
	if c.n <= maxBatch {
		c.count(guesses.block(block), c.tables, c.n)
		return
	}
	clear(c.wide)
	for start := 0; start < c.n; start += maxBatch {
		c.count(guesses.block(block), c.tables[start*c.tableBytes():], min(c.n-start, maxBatch))
		c.widen()
	}
}

// Sizes returns the sizes of the cells that are not empty for one guess of the
// block last counted, and whether the guess is a candidate. If it is, the
// winning cell comes last. The next call reuses the slice.
func (c *Counter) Sizes(lane int) (sizes []int, candidate bool) {
	lane %= Lanes
	sizes = slices.Grow(c.sizes[:0], len(c.replies)+1)[:len(c.replies)+1]
	c.sizes = sizes
	used, total := 0, 0
	for cell := range c.replies {
		size := int(c.counts[cell][lane])
		if c.n > maxBatch {
			size = int(c.wide[cell][lane])
		}
		sizes[used] = size
		used += min(size, 1)
		total += size
	}
	sizes[used] = 1
	return sizes[:used+c.n-total], total < c.n
}

// Sum returns the sum of cost[size] over the cells, empty ones too, for one guess
// of the block last counted, and whether the guess is a candidate. The winning
// cell is left out.
func (c *Counter) Sum(lane int, cost []int64) (sum int64, candidate bool) {
	lane %= Lanes
	total := 0
	if c.n > maxBatch {
		for cell := range c.wide {
			size := int(c.wide[cell][lane])
			sum, total = sum+cost[size], total+size
		}
	} else {
		counts := c.counts[:len(c.replies)]
		for cell := range counts {
			size := int(counts[cell][lane])
			sum, total = sum+cost[size], total+size
		}
	}
	return sum, total < c.n
}

// Cells returns, for each code of a list, the cell that a guess puts it in:
// an index into Replies, or len(Replies) for the win. It ignores the loaded
// candidates. The next call reuses the slice.
func (c *Counter) Cells(guess numberley.Code, codes *List) []byte {
	// Replies are symmetric, so the guess can stand in for a candidate.
	c.guess = c.tabulate(c.guess, []numberley.Code{guess})
	size := (codes.Blocks() + candidateN) * Lanes
	c.matches = slices.Grow(c.matches[:0], size)[:size]
	for block := range codes.Blocks() {
		c.score(codes.block(block), c.guess, 1, c.matches[block*Lanes:])
	}
	cells := c.matches[:len(codes.Codes)]
	for i, reply := range cells {
		cells[i] = c.cell[reply]
	}
	return cells
}

// Parts looks, from a block onwards, for guesses that make at least the given
// number of cells, not counting the win. It returns the first block that has
// any with a mask of their lanes, or a zero mask at the end of the list. The
// number of cells for each lane of that block is in parts.
//
// It is about three times as fast as Count, but needs a Narrow layout.
func (c *Counter) Parts(guesses *List, from, least int, parts *[Lanes]uint8) (block int, lanes uint32) {
	for block = from; block < guesses.Blocks(); block++ {
		var skipped int
		skipped, lanes = c.parts(guesses.blocks[block*guesses.stride:], guesses.Blocks()-block, min(max(least, 0), 127), parts)
		block += skipped
		if lanes != 0 && lanes&guesses.Used(block) != 0 {
			return block, lanes & guesses.Used(block)
		}
	}
	return guesses.Blocks(), 0
}
