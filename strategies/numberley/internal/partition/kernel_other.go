//go:build !amd64 || purego

package partition

func (l *Layout) score(block, tables []byte, n int, out []byte) {
	l.scorePortable(block, tables, n, out)
}

func (c *Counter) count(block, tables []byte, n int) { c.countPortable(block, tables, n) }

func (c *Counter) widen() { c.widenPortable() }

func (c *Counter) sift(s *Sieve) uint32 { return c.siftPortable(s) }

func (c *Counter) parts(blocks []byte, count, least int, parts *[Lanes]uint8) (int, uint32) {
	return c.partsPortable(blocks, count, least, parts)
}
