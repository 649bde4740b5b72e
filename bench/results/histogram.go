package results

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A Histogram counts the solved instances by their guesses or moves, in ascending
// order. In JSON it is an object such as {"1": 1, "2": 13}.
type Histogram []Bin

// A Bin says how many instances took a certain number of guesses or moves.
type Bin struct {
	Value *big.Int
	Count int64
}

// Sum returns the number of instances, their total and the worst.
func (h Histogram) Sum() (instances int64, total, worst *big.Int) {
	total, worst = new(big.Int), new(big.Int)
	for _, bin := range h {
		instances += bin.Count
		total.Add(total, new(big.Int).Mul(bin.Value, big.NewInt(bin.Count)))
		worst = bin.Value
	}
	return instances, total, worst
}

// Floats returns the bins' values and their counts, as statistics takes values and weights.
func (h Histogram) Floats() (values, counts []float64) {
	for _, bin := range h {
		value, _ := bin.Value.Float64()
		values = append(values, value)
		counts = append(counts, float64(bin.Count))
	}
	return values, counts
}

// Mean returns the mean and the standard deviation of the counted instances. If they are only a sample, the
// standard error says how well their mean is known; it is 0 for fewer than two.
func (h Histogram) Mean() (mean, deviation, standardError float64) {
	if len(h) == 0 {
		return 0, 0, 0
	}
	values, counts := h.Floats()
	mean, deviation = stat.PopMeanStdDev(values, counts)
	return mean, deviation, deviation / math.Sqrt(max(floats.Sum(counts)-1, 1))
}

// Sort puts the bins in ascending order.
func (h Histogram) Sort() { slices.SortFunc(h, func(a, b Bin) int { return a.Value.Cmp(b.Value) }) }

// MarshalJSON keeps the bins in numerical order.
func (h Histogram) MarshalJSON() ([]byte, error) {
	b := []byte{'{'}
	for i, bin := range h {
		if i > 0 {
			b = append(b, ',')
		}
		b = fmt.Appendf(b, `"%v":%d`, bin.Value, bin.Count)
	}
	return append(b, '}'), nil
}

// UnmarshalJSON reads the bins in any order.
func (h *Histogram) UnmarshalJSON(data []byte) error {
	var counts map[string]int64
	if err := json.Unmarshal(data, &counts); err != nil {
		return err
	}
	*h = Histogram{}
	for text, count := range counts {
		value, ok := new(big.Int).SetString(text, 10)
		if !ok || value.Sign() < 0 || value.BitLen() > 128 || count < 1 || count > maxInstances {
			return fmt.Errorf("the histogram has %d instances at %.40q", count, text)
		}
		*h = append(*h, Bin{value, count})
	}
	h.Sort()
	return nil
}
