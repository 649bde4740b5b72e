package paired

import (
	"math"
	"slices"
)

// evidence returns how strongly k successes in n trials speak against a fair coin: the
// likelihood ratio, averaged over some biased coins. With a fair coin, the chance that it
// ever reaches 1/α is at most α, however often one looks (Ville's inequality).
func evidence(k, n int) (ratio float64) {
	biases := [...]float64{0.6, 0.7, 0.8, 0.9, 0.97}
	for _, q := range biases {
		ratio += math.Exp(float64(k)*math.Log(2*q)+float64(n-k)*math.Log(2-2*q)) / float64(len(biases))
	}
	return ratio
}

// needed returns how many of n values must lie above a point to show that the median does,
// with a risk of being wrong. It is n+1 if all of them would not be enough.
func needed(n int, risk float64) int {
	k := n/2 + 1
	for k <= n && evidence(k, n) < 1/risk {
		k++
	}
	return k
}

// bounds returns a lower and an upper bound for the median of what some values are drawn
// from, each with its own risk. They assume nothing about the noise.
func bounds(values []float64, lowRisk, highRisk float64) (low, high float64) {
	sorted, n := slices.Sorted(slices.Values(values)), len(values)
	low, high = math.Inf(-1), math.Inf(1)
	if k := needed(n, lowRisk); k <= n {
		low = sorted[n-k]
	}
	if k := needed(n, highRisk); k <= n {
		high = sorted[k-1]
	}
	return low, high
}
