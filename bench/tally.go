package bench

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// A tally turns refereed answers into a score. What goes into the digest is part of
// the file format: a change would fail every stored baseline.
type tally struct {
	counts  map[buckets.Count]int64
	digest  hash.Hash
	pending []byte
}

func newTally() *tally { return &tally{counts: map[buckets.Count]int64{}, digest: sha256.New()} }

// solved records an instance that took a number of guesses or moves.
func (t *tally) solved(steps int64) { t.counts[buckets.Count{Low: uint64(steps)}]++ }

// note adds numbers to the digest.
func (t *tally) note(numbers ...uint64) {
	for _, n := range numbers {
		t.pending = binary.LittleEndian.AppendUint64(t.pending, n)
	}
	if len(t.pending) >= 4096 {
		t.flush()
	}
}

func (t *tally) flush() {
	t.digest.Write(t.pending)
	t.pending = t.pending[:0]
}

func (t *tally) score() *results.Score {
	t.flush()
	s := &results.Score{Digest: hex.EncodeToString(t.digest.Sum(nil)[:16]), Histogram: results.Histogram{}}
	for value, count := range t.counts {
		s.Histogram = append(s.Histogram, results.Bin{Value: value.Big(), Count: count})
	}
	s.Histogram.Sort()
	s.Solved, s.Total, s.Worst = s.Histogram.Sum()
	return s
}
