package partition

import "math/bits"

// scorePortable writes a vector of reply bytes for each of n candidates.
func (l *Layout) scorePortable(block, tables []byte, n int, out []byte) {
	stride := l.tableBytes()
	for i := range n {
		replies := (*[Lanes]byte)(out[i*Lanes:])
		*replies = [Lanes]byte{}
		for place := range l.length {
			table := (*[tableSize]byte)(tables[i*stride+place*tableSize:])
			digits := (*[Lanes]byte)(block[place*Lanes:])
			if !l.repeats {
				for lane, digit := range digits {
					replies[lane] += table[digit%tableSize]
				}
				continue
			}
			counts := (*[tableSize]byte)(tables[(i+1)*stride-tableSize:])
			earlier := (*[Lanes]byte)(block[(l.places()+place)*Lanes:])
			for lane, digit := range digits {
				// The top bit of the difference says that the candidate
				// has this digit more often than the guess had it so far.
				replies[lane] += table[digit%tableSize] + (earlier[lane]-counts[digit%tableSize])>>7
			}
		}
	}
}

// countPortable counts the cells of n <= maxBatch candidates.
func (c *Counter) countPortable(block, tables []byte, n int) {
	c.scorePortable(block, tables, n, c.scored)
	counts := c.counts
	clear(counts)
	for i := range n {
		for lane, reply := range (*[Lanes]byte)(c.scored[i*Lanes:]) {
			counts[c.cell[reply]][lane]++
		}
	}
}

// widenPortable adds the counts of a batch to the totals.
func (c *Counter) widenPortable() {
	for cell := range c.wide {
		for lane, count := range &c.counts[cell] {
			c.wide[cell][lane] += int32(count)
		}
	}
}

// siftPortable returns the lanes whose rounded cost is within the sieve's limit.
func (c *Counter) siftPortable(s *Sieve) (lanes uint32) {
	var costs [Lanes]int
	for cell := range c.replies {
		for lane, count := range &c.counts[cell] {
			for segment, size := 0, int(count); segment < s.segments && size > 0; segment, size = segment+1, size-segmentSpan {
				rises, i := &s.rises[segment], min(size, segmentSpan)
				costs[lane] += int(rises[0][i]) + int(rises[1][i])<<8
			}
		}
	}
	for lane, cost := range costs {
		if cost <= s.most {
			lanes |= 1 << lane
		}
	}
	return lanes
}

// partsPortable skips the blocks in which no lane makes least cells.
func (c *Counter) partsPortable(blocks []byte, count, least int, parts *[Lanes]uint8) (skipped int, lanes uint32) {
	for ; skipped < count; skipped++ {
		var seen [Lanes]uint16 // a bit for each cell
		for start := 0; start < c.n; start += maxBatch {
			n := min(c.n-start, maxBatch)
			c.scorePortable(blocks[skipped*c.rows()*Lanes:], c.tables[start*c.tableBytes():], n, c.scored)
			for i, reply := range c.scored[:n*Lanes] {
				seen[i%Lanes] |= 1 << (c.cell[reply] % 16)
			}
		}
		for lane, cells := range seen {
			parts[lane] = uint8(bits.OnesCount16(cells &^ (1 << len(c.replies))))
			if int(parts[lane]) >= least {
				lanes |= 1 << lane
			}
		}
		if lanes != 0 {
			break
		}
	}
	return skipped, lanes
}
