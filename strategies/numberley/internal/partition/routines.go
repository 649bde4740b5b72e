package partition

//go:generate go run -C asm . -out ../vector_amd64.s -stubs ../vector_amd64.go -arm64 ../vector_arm64 -pkg partition

// routines are the inner loops for one instruction set. Each has a twin in portable.go, which
// says what it does.
type routines struct {
	words int // in a vector

	// For three to six places:
	mark         [4]func(block *uint64, candidates *uint16, n int, marks *uint64)
	parts, kinds [4]func(block *uint64, candidates *uint16, n int, bias *byte, out *uint64)

	markAny func(
		block *uint64, candidates *uint16, n int, marks *uint64, places int, pairs *uint16, cells int, exactly *uint64,
	)
	merge               func(marks *uint64, n, cells int, seen *uint64)
	countSeen           func(block, seen *uint64, cells int, bias *byte, out *uint64)
	tallyFew, tallyMany func(marks *uint64, groups, cells int, planes *uint64)
	spread              func(planes *uint64, n int, constants, bytes *byte)
	sift                func(sizes *byte, cells int, rises *byte, segments int, most, constants *byte, out *uint64)
}

// A table is what one byte shuffle can look up. With equal bytes it is a constant for all lanes.
type table [tableSize]byte

func filled(b byte) (t table) {
	for i := range t {
		t[i] = b
	}
	return t
}

// constants are those that spread and sift need, in the order that asm/routines.go names.
func constants() []table {
	return []table{filled(1), filled(segmentSpan), filled(0xff >> finePart), filled(0x55), filled(0x33), filled(0x0f)}
}

// mark runs on n <= batch candidates, from the first given.
func (c *Counter) mark(block []uint64, candidates []uint16, n int) {
	switch {
	case c.vector == nil:
		c.markPortable(block, candidates, n)
	case c.Narrow():
		c.vector.mark[c.places-minPlaces](&block[0], &candidates[0], n, &c.marks[0])
	default:
		c.vector.markAny(&block[0], &candidates[0], n, &c.marks[0], c.places, &c.pairs[0][0], len(c.pairs),
			&c.exactly[0])
	}
}

func (c *Counter) tally(n int) {
	switch {
	case c.vector == nil:
		c.tallyPortable(n)
	case c.sizeBytes == 1:
		c.vector.tallyFew(&c.marks[0], n/fewGroup, len(c.pairs), &c.planes[0])
	default:
		c.vector.tallyMany(&c.marks[0], n/batch, len(c.pairs), &c.planes[0])
	}
}

func (c *Counter) spread() {
	if c.vector == nil {
		c.spreadPortable()
		return
	}
	c.vector.spread(&c.planes[0], len(c.pairs)*c.sizeBytes, &c.constants[0][0], &c.sizes[0])
}

func (c *Counter) sift(s *Sieve) {
	if c.vector == nil {
		c.siftPortable(s)
		return
	}
	c.vector.sift(&c.sizes[0], len(c.pairs), &s.rises[0][0][0], s.segments, &s.most[0], &c.constants[0][0], &c.lanes[0])
}

func (c *Counter) countParts(block []uint64, least int) {
	switch bias := &c.biases[least][0][0]; {
	case c.vector == nil:
		c.partsPortable(block, least)
	case c.Narrow():
		c.vector.parts[c.places-minPlaces](&block[0], &c.candidates[0], c.n, bias, &c.parts[0])
	default:
		seen := c.parts[(1+widePlanes)*c.words:]
		clear(seen)
		for start := 0; start < c.n; start += batch {
			c.mark(block, c.candidates[2*c.places*start:], min(c.n-start, batch))
			c.vector.merge(&c.marks[0], min(c.n-start, batch), len(c.pairs), &seen[0])
		}
		c.vector.countSeen(&block[0], &seen[0], len(c.pairs), bias, &c.parts[0])
	}
}

// countKinds is only for narrow layouts.
func (c *Counter) countKinds(block []uint64, least int) {
	if c.vector == nil {
		c.kindsPortable(block, least)
		return
	}
	c.vector.kinds[c.places-minPlaces](&block[0], &c.candidates[0], c.n, &c.biases[least][0][0], &c.parts[0])
}
