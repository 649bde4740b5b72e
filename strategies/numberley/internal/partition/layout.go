// Package partition counts the cells into which guesses split a set of
// candidates. Nearly all the time of a guesser or a search is spent here.
//
// It works on blocks of 32 guesses, one to each byte (lane) of a vector. A
// candidate becomes a small table for each place, giving what each digit
// guessed there adds to the reply, so one byte shuffle scores a place for 32
// guesses. No secrets-by-guesses table is ever built.
//
// Each AVX2 routine has a portable twin in portable.go that gives the same bytes.
package partition

import (
	"encoding/binary"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/kernel"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// Lanes is the number of guesses in a block.
const Lanes = 32

const (
	maxBatch   = 255 // the most candidates that a byte can count
	tableSize  = 16  // one entry for each digit
	candidateN = 4   // the kernel scores this many candidates at a time
	replyN     = 7   // and tallies this many replies at a time
)

// A Layout says how the codes and replies of one game are held in vectors.
type Layout struct {
	length  int
	repeats bool
	weight  int               // a reply's byte is weight*placed + common
	replies []numberley.Reply // the cells, in order; the win has none
	bytes   []byte            // each cell's reply byte, padded to a multiple of replyN
	cell    [256]uint8        // reply byte to cell; len(replies) for the win
	oneHot  [2][tableSize]byte
	avx2    bool
}

// NewLayout returns the layout for valid rules.
func NewLayout(rules numberley.Rules) *Layout {
	l := &Layout{length: rules.Length, repeats: rules.ForGuesses().Repeats, weight: 16, avx2: hasAVX2()}
	if l.Narrow() {
		// With this weight every reply has its own low four bits, except the
		// win in four places, whose top bit makes a shuffle return zero.
		l.weight = 36
	}
	replies := rules.Replies()
	l.replies = replies[:len(replies)-1]
	for cell, reply := range replies {
		b := byte(l.weight*reply.Placed + reply.Common)
		l.cell[b] = uint8(cell)
		if cell == len(l.replies) {
			break
		}
		l.bytes = append(l.bytes, b)
		if l.Narrow() {
			l.oneHot[cell/8][b%tableSize] = 1 << (cell % 8)
		}
	}
	for len(l.bytes) == 0 || len(l.bytes)%replyN != 0 {
		l.bytes = append(l.bytes, 0)
	}
	return l
}

func hasAVX2() bool { return kernel.Name() == kernel.AVX2 }

// Narrow reports whether codes have at most four places, as [Counter.Parts] needs.
func (l *Layout) Narrow() bool { return l.length <= 4 }

// Replies returns the reply of each cell. The win is not among them.
func (l *Layout) Replies() []numberley.Reply { return l.replies }

// places is the number of places held, padded so that narrow games share a kernel.
func (l *Layout) places() int { return max(l.length, 4) }

// rows is the number of vectors in a block: for each place the digits and, with
// repeats, how often each digit occurs earlier in its code.
func (l *Layout) rows() int {
	if l.repeats {
		return 2 * l.places()
	}
	return l.places()
}

// tableBytes is the size of a candidate's tables: one for each place and, with
// repeats, one more with the count of each digit.
func (l *Layout) tableBytes() int {
	if l.repeats {
		return (l.places() + 1) * tableSize
	}
	return l.places() * tableSize
}

// A List is a list of codes, laid out in blocks.
type List struct {
	Codes  []numberley.Code
	blocks []byte
	stride int
}

// Pack lays out codes, which the list keeps, reusing the list's memory.
func (l *Layout) Pack(list *List, codes []numberley.Code) *List {
	list.Codes, list.stride = codes, l.rows()*Lanes
	size := list.Blocks() * list.stride
	list.blocks = slices.Grow(list.blocks[:0], size)[:size]
	for block := range list.Blocks() {
		rows, codes := list.block(block), codes[block*Lanes:min((block+1)*Lanes, len(codes))]
		for place := range l.places() {
			digits, shift := (*[Lanes]byte)(rows[place*Lanes:]), uint(4*place)%64
			var padding byte
			if place >= l.length {
				padding = 0x80 // a shuffle by this gives zero
			}
			for lane, code := range codes {
				digits[lane%Lanes] = byte(code>>shift)&15 | padding
			}
		}
		for lane := 0; l.repeats && lane < len(codes); lane++ {
			var seen uint64 // four bits for each digit
			for place, code := 0, codes[lane]; place < l.length; place, code = place+1, code>>4 {
				rows[(l.places()+place)*Lanes+lane] = byte(seen >> (code & 15 * 4) & 15)
				seen += 1 << (code & 15 * 4)
			}
		}
	}
	return list
}

// Blocks returns the number of blocks.
func (list *List) Blocks() int { return (len(list.Codes) + Lanes - 1) / Lanes }

// Used returns a mask of the lanes of a block that hold a code.
func (list *List) Used(block int) uint32 {
	return uint32(1<<min(len(list.Codes)-block*Lanes, Lanes) - 1)
}

// Bytes returns the memory that the list holds.
func (list *List) Bytes() int { return len(list.blocks) + 8*len(list.Codes) }

func (list *List) block(i int) []byte { return list.blocks[i*list.stride:][:list.stride] }

// tabulate writes the tables of codes into buf, which it grows as needed, and
// leaves room for the kernel to read a whole group of candidates.
func (l *Layout) tabulate(buf []byte, codes []numberley.Code) []byte {
	stride := l.tableBytes()
	size := (len(codes) + candidateN) * stride
	buf = slices.Grow(buf[:0], size)[:size]
	for i, code := range codes {
		tables := buf[i*stride:][:stride]
		var low, high uint64 // the count of each digit, a byte each
		for c := code; c > 1; c >>= 4 {
			one := uint64(1) << (8 * (c & 7))
			upper := -uint64(c >> 3 & 1)
			low += one &^ upper
			high += one & upper
		}
		if l.repeats {
			binary.LittleEndian.PutUint64(tables[stride-16:], low)
			binary.LittleEndian.PutUint64(tables[stride-8:], high)
			low, high = 0, 0
		}
		for place := range l.length {
			table := (*[tableSize]byte)(tables[place*tableSize:])
			binary.LittleEndian.PutUint64(table[:], low)
			binary.LittleEndian.PutUint64(table[8:], high)
			table[code&15] += byte(l.weight)
			code >>= 4
		}
	}
	return buf
}
