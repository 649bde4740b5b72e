package partition

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A List is a list of codes, laid out in blocks.
type List struct {
	Codes    []numberley.Code
	Loadable bool // Pack keeps what [Counter.LoadSome] needs

	rows          []uint64
	offsets       []uint16
	blocks, words int // words in a block

	kinds *List // one guess of each kind, or nil unless the codes are packed by kind
	spans []span
}

// Pack lays out codes, which the list keeps, reusing the list's memory.
func (l *Layout) Pack(list *List, codes []numberley.Code) *List {
	list.Codes = codes
	list.blocks = (len(codes) + l.Lanes() - 1) / l.Lanes()
	list.words = l.rows * l.words
	list.rows = slices.Grow(list.rows[:0], list.blocks*list.words)[:list.blocks*list.words]
	clear(list.rows)
	list.offsets = list.offsets[:0]
	each := 2 * l.places
	for word := 0; 64*word < len(codes); word++ {
		rows := list.block(word / l.words)[word%l.words:]
		some := codes[64*word : min(64*word+64, len(codes))]
		if !list.Loadable {
			list.offsets = list.offsets[:0]
		}
		start := len(list.offsets)
		list.offsets = l.appendOffsets(list.offsets, some...)
		for lane := range some {
			for _, offset := range list.offsets[start+each*lane:][:each] {
				rows[offset/8] |= 1 << (lane & 63)
			}
		}
		rows[0] = 1<<len(some) - 1
	}
	list.offsets = slices.Grow(list.offsets, copied)
	return list
}

// Blocks returns the number of blocks.
func (list *List) Blocks() int { return list.blocks }

// Bytes returns the memory that the list holds.
func (list *List) Bytes() int {
	if list == nil {
		return 0
	}
	return 8*(len(list.rows)+len(list.Codes)+3*len(list.spans)) + 2*len(list.offsets) + list.kinds.Bytes()
}

func (list *List) block(i int) []uint64 { return list.rows[i*list.words:][:list.words] }

// A Mask has a bit for each lane of a block, or for each code of a list.
type Mask []uint64

// All yields the indexes of the bits that are set, in ascending order.
func (m Mask) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range m {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Next returns the first index from the given one whose bit is set, or -1.
func (m Mask) Next(from int) int {
	for word := uint(from) / 64; word < uint(len(m)); word, from = word+1, 0 {
		if rest := m[word] &^ (1<<(from&63) - 1); rest != 0 {
			return 64*int(word) + bits.TrailingZeros64(rest)
		}
	}
	return -1
}

// Count returns the number of bits that are set.
func (m Mask) Count() (count int) {
	for _, word := range m {
		count += bits.OnesCount64(word)
	}
	return count
}

// Empty reports whether no bit is set.
func (m Mask) Empty() bool {
	var all uint64
	for _, word := range m {
		all |= word
	}
	return all == 0
}
