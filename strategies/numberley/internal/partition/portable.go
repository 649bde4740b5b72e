package partition

import "encoding/binary"

// markPortable writes, for each cell and each of n candidates, the guesses that put it there.
func (c *Counter) markPortable(block []uint64, candidates []uint16, n int) {
	for i := range n {
		exactly := c.compareWith(block, candidates[2*c.places*i:])
		marks := c.marks[i:]
		for cell, pair := range c.pairs {
			marks[cell*markStride] = exactly[pair[0]/8%32] & exactly[pair[1]/8%32]
		}
	}
}

// compareWith returns the guesses that have each number of a candidate's digits in place, and
// then those that have each number in common.
func (c *Counter) compareWith(block []uint64, candidate []uint16) *[32]uint64 {
	exactly := (*[32]uint64)(c.exactly)
	countRows((*[16]uint64)(exactly[:16]), block, candidate[:c.places])
	countRows((*[16]uint64)(exactly[16:]), block, candidate[c.places:2*c.places])
	return exactly
}

// countRows sets exactly[k] to the lanes that have a bit in k of some rows of a block.
func countRows(exactly *[16]uint64, block []uint64, offsets []uint16) {
	var ones, twos, fours, eights uint64
	for _, offset := range offsets {
		carry := block[offset/8]
		ones, carry = ones^carry, ones&carry
		twos, carry = twos^carry, twos&carry
		fours, carry = fours^carry, fours&carry
		eights ^= carry
	}
	by4 := func(first int, lanes uint64) {
		low, high := lanes&^twos, lanes&twos
		exactly[first], exactly[first+1] = low&^ones, low&ones
		exactly[first+2], exactly[first+3] = high&^ones, high&ones
	}
	by4(0, block[0]&^fours&^eights)
	by4(4, fours&^eights)
	if len(offsets) >= 8 {
		by4(8, eights&^fours)
		by4(12, eights&fours)
	}
}

// addBits is a full adder for each lane.
func addBits(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, b&c | a&(b^c) }

// tallyPortable adds n marks, a multiple of eight, to the planes of each cell's size. Like
// the counter of Harley and Seal, it carries into the higher planes only once for eight marks.
func (c *Counter) tallyPortable(n int) {
	depth := 8 * c.sizeBytes
	for cell := range c.pairs {
		planes := c.planes[cell*depth:][:depth]
		ones, twos, fours := planes[0], planes[1], planes[2]
		for start := 0; start < n; start += 8 {
			marks := (*[8]uint64)(c.marks[cell*markStride+start:])
			var twosA, twosB, foursA, foursB, carry uint64
			ones, twosA = addBits(ones, marks[0], marks[1])
			ones, twosB = addBits(ones, marks[2], marks[3])
			twos, foursA = addBits(twos, twosA, twosB)
			ones, twosA = addBits(ones, marks[4], marks[5])
			ones, twosB = addBits(ones, marks[6], marks[7])
			twos, foursB = addBits(twos, twosA, twosB)
			fours, carry = addBits(fours, foursA, foursB)
			for i := 3; carry != 0; i++ {
				planes[i], carry = planes[i]^carry, planes[i]&carry
			}
		}
		planes[0], planes[1], planes[2] = ones, twos, fours
	}
}

// spreadPortable turns each eight planes into a byte for each lane, and clears them. It
// transposes squares of eight by eight bits, by swapping runs of one, two and four.
func (c *Counter) spreadPortable() {
	for first := 0; first < 8*c.sizeBytes*len(c.pairs); first += 8 {
		rows := (*[8]uint64)(c.planes[first:])
		a, b := swapRuns(rows[0], rows[1], 1, 0x5555555555555555)
		d, e := swapRuns(rows[2], rows[3], 1, 0x5555555555555555)
		f, g := swapRuns(rows[4], rows[5], 1, 0x5555555555555555)
		h, i := swapRuns(rows[6], rows[7], 1, 0x5555555555555555)
		rows[0], rows[2] = swapRuns(a, d, 2, 0x3333333333333333)
		rows[1], rows[3] = swapRuns(b, e, 2, 0x3333333333333333)
		rows[4], rows[6] = swapRuns(f, h, 2, 0x3333333333333333)
		rows[5], rows[7] = swapRuns(g, i, 2, 0x3333333333333333)
		sizes := (*[64]byte)(c.sizes[8*first:])
		for row := range 4 {
			low, high := swapRuns(rows[row], rows[row+4], 4, 0x0f0f0f0f0f0f0f0f)
			binary.LittleEndian.PutUint64(sizes[8*row:], low)
			binary.LittleEndian.PutUint64(sizes[8*row+32:], high)
		}
		*rows = [8]uint64{}
	}
}

// swapRuns swaps the higher run of bits of each pair of runs in a with the lower one in b.
func swapRuns(a, b uint64, run uint, lower uint64) (uint64, uint64) {
	swap := (a>>run ^ b) & lower
	return a ^ swap<<run, b ^ swap
}

// siftPortable writes the guesses whose cells cost more than the sieve allows.
func (c *Counter) siftPortable(s *Sieve) {
	var costs [64]uint32
	for cell := range c.pairs {
		for i, size := range (*[64]byte)(c.sizes[64*cell:]) {
			costs[i] += uint32(s.rounded[min(int(size), s.segments*segmentSpan)])
		}
	}
	c.lanes[0] = 0
	for lane := range costs {
		if costs[c.sizeIndex(lane)]>>finePart > uint32(s.most[0]) {
			c.lanes[0] |= 1 << lane
		}
	}
}

// partsPortable writes the guesses that make at least so many cells, and then the planes of
// their numbers of cells.
func (c *Counter) partsPortable(block []uint64, least int) {
	clear(c.parts)
	seen := c.parts[1+c.partPlanes:][:len(c.pairs)]
	for i := range c.n {
		exactly := c.compareWith(block, c.candidates[2*c.places*i:])
		for cell, pair := range c.pairs {
			seen[cell] |= exactly[pair[0]/8%32] & exactly[pair[1]/8%32]
		}
	}
	c.countSeenPortable(block, seen, least)
}

// kindsPortable is partsPortable if candidates with as many digits in common always fall into different cells,
// while there are any left. The cells with one number in common are neighbours, and are taken in turn.
func (c *Counter) kindsPortable(block []uint64, least int) {
	clear(c.parts)
	seen := c.parts[1+c.partPlanes:][:len(c.pairs)]
	exactly := (*[32]uint64)(c.exactly)
	for i := range c.n {
		countRows((*[16]uint64)(exactly[16:]), block, c.candidates[2*c.places*i+c.places:][:c.places])
		var before uint64
		for cell, pair := range c.pairs {
			if pair[0] == 0 {
				before = block[0]
			}
			seen[cell], before = seen[cell]|before&exactly[pair[1]/8%32], seen[cell]
		}
	}
	c.countSeenPortable(block, seen, least)
}

func (c *Counter) countSeenPortable(block, seen []uint64, least int) {
	planes := c.parts[1 : 1+c.partPlanes]
	for _, carry := range seen {
		for i := range planes {
			planes[i], carry = planes[i]^carry, planes[i]&carry
		}
	}
	// Adding the complement of least, and 1, carries out where the number is large enough.
	enough := block[0]
	for i, plane := range planes {
		_, enough = addBits(enough, plane, uint64(least>>i&1)-1)
	}
	c.parts[0] = enough & block[0]
}
