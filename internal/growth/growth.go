// Package growth finds the law by which a count grows with the size of a problem.
package growth

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// MinPoints is the fewest points of which some can be fitted and the rest predicted.
const MinPoints = 6

// A law's miss is the root mean square of the logarithm of fitted over measured. It predicts
// if that is small, or a small share of the range of the counts' logarithms: scatter by a
// half says little when the counts span six powers of ten.
const (
	smallMiss  = 0.05
	smallShare = 0.04
)

// A Law is a fitted curve.
type Law struct {
	Name string // such as "n log n" or "2^n"
	At   func(n float64) float64
}

// Fit returns the law that fits positive counts at ascending positive sizes. It reports false
// unless the smaller sizes alone give the same law, and that predicts the larger ones.
func Fit(sizes, counts []float64) (Law, bool) {
	if len(sizes) < MinPoints {
		return Law{}, false
	}
	known := len(sizes) - max(len(sizes)/4, 2)
	early := closest(sizes[:known], counts[:known])
	law := closest(sizes, counts)
	allowed := max(smallMiss, smallShare*math.Log(slices.Max(counts)/slices.Min(counts)))
	return law, early.Name == law.Name && early.miss(sizes[known:], counts[known:]) <= allowed
}

// closest returns the law that misses least. Growth shows at the large end, so it uses the
// larger half of the points, but at least four.
func closest(sizes, counts []float64) Law {
	skip := min(len(sizes)/2, len(sizes)-4)
	sizes, counts = sizes[skip:], counts[skip:]

	best := Law{At: func(float64) float64 { return math.Inf(1) }} // in case every miss overflows
	least := math.Inf(1)
	for _, law := range []Law{
		scaled("constant", func(float64) float64 { return 1 }, sizes, counts),
		shifted("log n", math.Log, sizes, counts),
		scaled("n", func(n float64) float64 { return n }, sizes, counts),
		scaled("n log n", func(n float64) float64 { return n * math.Log(n+1) }, sizes, counts),
		scaled("n²", func(n float64) float64 { return n * n }, sizes, counts),
		exponential(sizes, counts),
	} {
		// The laws come simplest first, and a later one must be clearly better.
		if miss := law.miss(sizes, counts); miss < 0.8*least-1e-9 {
			best, least = law, miss
		}
	}
	return best
}

func (l Law) miss(sizes, counts []float64) float64 {
	squares := make([]float64, len(sizes))
	for i, n := range sizes {
		squares[i] = math.Pow(math.Log(l.At(n)/counts[i]), 2)
	}
	return math.Sqrt(stat.Mean(squares, nil))
}

// scaled fits a·f(n).
func scaled(name string, f func(float64) float64, sizes, counts []float64) Law {
	ratios := make([]float64, len(sizes))
	for i, n := range sizes {
		ratios[i] = counts[i] / f(n)
	}
	a := stat.GeometricMean(ratios, nil)
	return Law{name, func(n float64) float64 { return a * f(n) }}
}

// shifted fits a + b·f(n), for a law so slow that the constant never fades. Over
// sizes that do not even span a factor of ten it would fit anything, so there it
// is only scaled.
func shifted(name string, f func(float64) float64, sizes, counts []float64) Law {
	if sizes[len(sizes)-1] < 10*sizes[0] {
		return scaled(name, f, sizes, counts)
	}
	a, b := stat.LinearRegression(lists.Map(sizes, f), counts, nil, false)
	return Law{name, func(n float64) float64 { return a + max(b, 0)*f(n) }}
}

// exponential fits a·c^n.
func exponential(sizes, counts []float64) Law {
	a, b := stat.LinearRegression(sizes, lists.Map(counts, math.Log), nil, false)
	law := Law{fmt.Sprintf("%.3g^n", math.Exp(b)), func(n float64) float64 { return math.Exp(a + b*n) }}
	// Over a short range c^n can pass for n³, so it must do better than any power of n.
	c, d := stat.LinearRegression(lists.Map(sizes, math.Log), lists.Map(counts, math.Log), nil, false)
	power := Law{At: func(n float64) float64 { return math.Exp(c) * math.Pow(n, d) }}
	if b < 0.01 || power.miss(sizes, counts) < law.miss(sizes, counts) {
		law.At = func(float64) float64 { return math.Inf(1) }
		return law
	}
	// 2^n - 1 should read as 2^n, though at small sizes the estimate is a little off.
	base := math.Round(math.Exp(b))
	whole := scaled(fmt.Sprintf("%g^n", base), func(n float64) float64 { return math.Pow(base, n) }, sizes, counts)
	if whole.miss(sizes, counts) < 0.05 {
		return whole
	}
	return law
}
