package partition

import (
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// Guesses are of one kind if they have the same digits, in any order. They then have as many digits in common with
// any candidate, and so one count bounds the cells of them all. There are far fewer kinds than guesses, and
// on a small set few kinds can make many cells, so most blocks need not be looked at.

// maxFiltered is the most candidates for which kinds are counted. On a larger set nearly any kind can make every cell.
const maxFiltered = 64

// A span is the kinds of one block of a list that lie in one word of its kinds.
type span struct {
	block, word int
	lanes       uint64
}

// PackByKind is Pack in an order that lets [Counter.Reach] rule out blocks, the same for any kernel. It reorders the
// codes.
func (l *Layout) PackByKind(codes []numberley.Code) *List {
	if !l.Narrow() {
		return l.Pack(new(List), codes)
	}
	// The codes are sorted by a key for their kind: its digits in order, after the number of those that repeat.
	// So the kinds whose counts are the most overstated share a block.
	const codeBits = 4*narrowPlaces + 1
	for i, code := range codes {
		var copies [16]uint8
		var digits uint16
		for c := code; c > 1; c >>= 4 {
			copies[c&15], digits = copies[c&15]+1, digits|1<<(c&15)
		}
		key := numberley.Code(l.length - bits.OnesCount16(digits))
		for ; digits != 0; digits &= digits - 1 {
			for digit := bits.TrailingZeros16(digits); copies[digit] > 0; copies[digit]-- {
				key = key<<4 | numberley.Code(digit)
			}
		}
		codes[i] = key<<codeBits | code
	}
	slices.Sort(codes)
	var kinds []numberley.Code // the first guess of each
	var spans []span
	var lastKey numberley.Code
	for i, both := range codes {
		codes[i] = both % (1 << codeBits)
		if i == 0 || both>>codeBits != lastKey {
			kinds, lastKey = append(kinds, codes[i]), both>>codeBits
		}
		at := span{block: i / l.Lanes(), word: (len(kinds) - 1) / 64}
		if last := len(spans) - 1; last < 0 || spans[last].block != at.block || spans[last].word != at.word {
			spans = append(spans, at)
		}
		spans[len(spans)-1].lanes |= 1 << ((len(kinds) - 1) % 64)
	}
	list := l.Pack(new(List), codes)
	if list.blocks > 2 {
		list.kinds, list.spans = l.Pack(new(List), kinds), spans
	}
	return list
}

// Reach returns, for each block of a list, a number of cells that none of its guesses exceeds. If
// that is below least, it may be given as 0. The next call reuses the slice.
func (c *Counter) Reach(guesses *List, least int) []int {
	c.reach = slices.Grow(c.reach[:0], guesses.blocks)[:guesses.blocks]
	if guesses.kinds == nil || c.n > maxFiltered {
		for block := range c.reach {
			c.reach[block] = c.n
		}
		return c.reach
	}
	clear(c.reach)
	first := -c.words // the first word of the kinds that have been counted
	for _, s := range guesses.spans {
		if s.word >= first+c.words {
			first += c.words
			c.countKinds(guesses.kinds.block(first/c.words), min(max(least, 0), len(c.biases)-1))
		}
		if lanes := c.parts[s.word-first] & s.lanes; lanes != 0 {
			c.reach[s.block] = max(c.reach[s.block], c.mostOf(s.word-first, lanes))
		}
	}
	return c.reach
}
