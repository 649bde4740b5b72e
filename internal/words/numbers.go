package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Grouped returns a whole number with commas, as in "4,194,303".
func Grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Number returns a count as people say it: "23,283", but "4.2 million".
func Number(n float64) string {
	if math.Abs(n) < 999_999.5 {
		return Grouped(int64(math.Round(n)))
	}
	rounded := twoFigures(n)
	for i, name := range []string{"million", "billion", "trillion", "quadrillion", "quintillion"} {
		if scaled := rounded / math.Pow(1000, float64(i+2)); math.Abs(scaled) < 1000 {
			return strconv.FormatFloat(twoFigures(scaled), 'f', -1, 64) + " " + name
		}
	}
	return fmt.Sprintf("%.2g", n)
}

// Rough returns an estimate as people say it, as in "about 17 million". It may be too large for a float64.
func Rough(n float64) string {
	if math.IsInf(n, 1) {
		return "more than 1e+308"
	}
	return "about " + Number(twoFigures(n))
}

// Many returns a count with its noun as people say it, as in "4.2 million moves".
func Many(n float64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + strings.TrimPrefix(Count(2, noun), "2")
}

// Ratio returns how many times as much something is, to two figures, or three if it is close to 1.
func Ratio(ratio float64) string {
	switch {
	case ratio < 1.1:
		return fmt.Sprintf("%.2f", ratio)
	case ratio < 9.95:
		return fmt.Sprintf("%.1f", ratio)
	}
	return Number(twoFigures(ratio))
}

func twoFigures(n float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'e', 1, 64), 64)
	return rounded
}

// Decimals returns the fewest decimals, from two, with which numbers that differ look different.
func Decimals(numbers ...float64) int {
	for decimals := 2; ; decimals++ {
		shown, apart := map[string]float64{}, true
		for _, n := range numbers {
			text := strconv.FormatFloat(n, 'f', decimals, 64)
			other, seen := shown[text]
			shown[text], apart = n, apart && (!seen || other == n)
		}
		if apart || decimals == 7 {
			return decimals
		}
	}
}
