package harness

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"math/big"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// A Tally turns refereed answers into a score. What a referee puts into the digest is
// part of the file format: a change would fail every stored baseline.
type Tally struct {
	counts  map[[2]uint64]int64 // by the high and the low half of the number of steps
	digest  hash.Hash
	pending []byte
}

// NewTally returns an empty tally.
func NewTally() *Tally { return &Tally{counts: map[[2]uint64]int64{}, digest: sha256.New()} }

// Solved records an instance that took a number of steps, such as guesses or moves.
func (t *Tally) Solved(steps int64) { t.SolvedWide(0, uint64(steps)) }

// SolvedWide is Solved for high·2⁶⁴ + low steps.
func (t *Tally) SolvedWide(high, low uint64) { t.counts[[2]uint64{high, low}]++ }

// Digest adds numbers that spell out an answer to the digest.
func (t *Tally) Digest(numbers ...uint64) {
	for _, n := range numbers {
		t.pending = binary.LittleEndian.AppendUint64(t.pending, n)
	}
	if len(t.pending) >= 4096 {
		t.flush()
	}
}

func (t *Tally) flush() {
	t.digest.Write(t.pending)
	t.pending = t.pending[:0]
}

// Score returns what has been recorded.
func (t *Tally) Score() *results.Score {
	t.flush()
	s := &results.Score{Digest: hex.EncodeToString(t.digest.Sum(nil)[:16]), Histogram: results.Histogram{}}
	for halves, count := range t.counts {
		steps := new(big.Int).SetUint64(halves[0])
		steps.Lsh(steps, 64).Add(steps, new(big.Int).SetUint64(halves[1]))
		s.Histogram = append(s.Histogram, results.Bin{Value: steps, Count: count})
	}
	s.Histogram.Sort()
	s.Solved, s.Total, s.Worst = s.Histogram.Sum()
	return s
}
