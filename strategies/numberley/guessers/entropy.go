package guessers

import (
	"math/bits"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// Entropy returns the entropy guesser, the best of the quick ones on most rules.
func Entropy(rules numberley.Rules) numberley.Guesser { return Greedy(rules, SumOf(sizeLogSize)) }

// sizeLogSize, taken as a [SumOf], is the entropy rule (Neuwirth, 1982). Finding
// the secret within a cell takes log₂ size more bits of information, so the reply
// tells the most when the sum of size·log size is least.
func sizeLogSize(size int) int64 { return int64(size) * log2(size) }

const fractionBits = 32

// log2 returns the logarithm in fixed point, as the sum of the logarithms of the
// prime factors. That makes log 6 exactly log 2 + log 3, so splits of equal
// entropy tie exactly, and on every CPU; floating point promises neither.
func log2(n int) int64 {
	var sum int64
	for p := 2; p*p <= n; p++ {
		for ; n%p == 0; n /= p {
			sum += log2Rounded(p)
		}
	}
	return sum + log2Rounded(n)
}

// log2Rounded finds the bits of log₂ n one by one: squaring a number doubles its
// logarithm, which moves the next bit in front of the point.
func log2Rounded(n int) int64 {
	log := int64(bits.Len(uint(n)) - 1)
	x := uint64(n) << (63 - log) // in [1, 2), with 63 bits after the point
	for range fractionBits {
		high, low := bits.Mul64(x, x)
		bit := high >> 63
		log = log<<1 | int64(bit)
		x = high
		if bit == 0 {
			x = high<<1 | low>>63
		}
	}
	return log
}
