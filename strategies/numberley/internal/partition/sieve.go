package partition

import "math/bits"

// MaxSieved is the most candidates for which a sieve rejects anything: their cells' sizes fit a byte.
const MaxSieved = 255

const (
	segmentSpan = tableSize - 1
	maxSegments = MaxSieved / segmentSpan
	finePart    = 3 // bits of a rounded cost that are added up apart
	maxCoarse   = 254
)

// A Sieve rejects, a block at a time, guesses whose cells surely cost too much, so
// that only the few that pass need an exact score.
//
// It holds the costs rounded down to 11 bits, a coarse byte and a fine part. A shuffle looks up
// only 16 entries, so the cost of a size is the sum of its rise over each run of 15 sizes.
type Sieve struct {
	rounded  [256]uint16           // by size
	rises    [maxSegments][2]table // coarse, then fine
	segments int                   // 0 lets every guess pass
	most     table                 // the greatest coarse sum that passes
}

// Open makes the sieve pass every guess.
func (s *Sieve) Open() { s.segments = 0 }

// Below makes the sieve pass at least every guess whose sum of cost[size], over
// all cells but the win, is below the limit. The costs must start at 0 and never
// fall; sizes past the end of the slice cost at least as much as the last.
func (s *Sieve) Below(limit int64, cost []int64) {
	if limit <= 0 {
		s.Open()
		return
	}
	// Every step rounds down, so a sum below the limit stays at or below the most. Small
	// whole costs lose nothing.
	shift := max(bits.Len64(uint64(limit))-16, 0)
	scale := (maxCoarse + 1) << (finePart + 16) / max(limit>>shift+1, maxCoarse+1)
	round := func(cost int64) uint16 { return uint16(min(cost, limit) >> shift * scale >> 16) }
	s.most = filled(byte(round(limit-1) >> finePart))
	for s.segments = 0; s.segments < maxSegments; {
		start, rises := s.segments*segmentSpan, &s.rises[s.segments]
		for i := range tableSize {
			s.rounded[start+i] = round(cost[min(start+i, len(cost)-1)])
			rise := s.rounded[start+i] - s.rounded[start]
			rises[0][i], rises[1][i] = byte(rise>>finePart), byte(rise%(1<<finePart))
		}
		s.segments++
		if end := start + segmentSpan; end >= len(cost)-1 || cost[end] >= limit {
			return
		}
	}
}

// Passing returns the guesses of the block last counted that pass the sieve. The next
// call reuses the mask.
func (c *Counter) Passing(s *Sieve, guesses *List, block int) Mask {
	if s.segments == 0 || c.sizeBytes > 1 {
		clear(c.lanes)
	} else {
		c.sift(s)
	}
	for i, used := range guesses.block(block)[:c.words] {
		c.lanes[i] = used &^ c.lanes[i]
	}
	return c.lanes
}
