package partition

import "math/bits"

const (
	segmentSpan = tableSize - 1
	maxSegments = 6
)

// A Sieve rejects, 32 at a time, guesses whose cells surely cost too much, so
// that only the few that pass need an exact score.
//
// It holds the costs rounded down to 16 bits. A shuffle looks up only 16 entries,
// so the cost of a size is the sum of its rise over each run of 15 sizes.
type Sieve struct {
	rises    [maxSegments][2][tableSize]byte // low bytes, then high bytes
	segments int                             // 0 lets every guess pass
	most     int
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
	// Shifting rounds each cost down, so a sum below the limit stays at or below most.
	shift := max(bits.Len64(uint64(limit))-15, 0)
	s.most = int((limit - 1) >> shift)
	rounded := func(size int) int { return min(int(min(cost[min(size, len(cost)-1)], limit)>>shift), s.most+1) }
	for s.segments = 0; s.segments < maxSegments; {
		start := s.segments * segmentSpan
		base, rises := rounded(start), &s.rises[s.segments]
		for i := range tableSize {
			rise := rounded(start+i) - base
			rises[0][i], rises[1][i] = byte(rise), byte(rise>>8)
		}
		s.segments++
		if end := start + segmentSpan; end >= len(cost)-1 || cost[end] >= limit {
			return
		}
	}
}

// Passing returns a mask of the lanes of the block last counted that pass the
// sieve. Lanes that hold no guess may pass too.
func (c *Counter) Passing(s *Sieve) uint32 {
	if s.segments == 0 || c.n > maxBatch || len(c.replies) == 0 {
		return 1<<Lanes - 1
	}
	return c.sift(s)
}
