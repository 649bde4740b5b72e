//go:build !purego

package partition

//go:generate go run -C asm . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg partition

func (l *Layout) score(block, tables []byte, n int, out []byte) {
	switch {
	case !l.avx2:
		l.scorePortable(block, tables, n, out)
	case l.repeats:
		scoreRepeats(&block[0], &tables[0], l.places(), n, &out[0])
	default:
		scoreDistinct(&block[0], &tables[0], l.places(), n, &out[0])
	}
}

func (c *Counter) count(block, tables []byte, n int) {
	if !c.avx2 {
		c.countPortable(block, tables, n)
		return
	}
	c.score(block, tables, n, c.scored)
	tally(&c.scored[0], n, &c.bytes[0], len(c.bytes)/replyN, &c.counts[0][0])
}

func (c *Counter) widen() {
	if !c.avx2 {
		c.widenPortable()
		return
	}
	widen(&c.counts[0][0], len(c.wide), &c.wide[0][0])
}

func (c *Counter) sift(s *Sieve) uint32 {
	if !c.avx2 {
		return c.siftPortable(s)
	}
	return sift(&c.counts[0][0], len(c.replies), &s.rises[0][0][0], s.segments, s.most)
}

func (c *Counter) parts(blocks []byte, count, least int, parts *[Lanes]uint8) (int, uint32) {
	switch {
	case !c.avx2:
		return c.partsPortable(blocks, count, least, parts)
	case c.repeats:
		return partsRepeats(&blocks[0], count, &c.tables[0], c.n, &c.oneHot[0][0], least, &parts[0])
	default:
		return partsDistinct(&blocks[0], count, &c.tables[0], c.n, &c.oneHot[0][0], least, &parts[0])
	}
}
