package results

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/growth"
)

// Series returns the name of the family of workloads that differ from this one only
// in size, and the size. The name is "" for a workload that stands alone.
func (p Params) Series() (name string, size float64) {
	switch {
	case p.Pairs:
		return "pairs", float64(p.Disks)
	case p.Disks > 0:
		return fmt.Sprintf("pegs=%d", p.Pegs), float64(p.Disks)
	case p.Growth > 0:
		return "growth", float64(p.Size)
	}
	return "", 0
}

// Growth says how a strategy's work grows over a series of workloads.
type Growth struct {
	Puzzle   string `json:"puzzle"`
	Series   string `json:"series"`
	Strategy string `json:"strategy"`
	Fit      string `json:"fit"` // "constant", "log n", "n", "n log n", "n²", such as "2^n", or "none"

	// Work returns the fitted work at a size. It is nil if no law fits.
	Work func(size float64) float64 `json:"-"`
}

// FitGrowth fits the work of each strategy that counted it at enough sizes.
func FitGrowth(entries []Entry) []Growth {
	type point struct{ size, work float64 }
	var keys []Key
	points := map[Key][]point{}
	for _, e := range entries {
		if series, size := e.Params.Series(); series != "" && e.Status == OK && e.Work > 0 {
			key := Key{e.Puzzle, series, e.Strategy}
			if points[key] == nil {
				keys = append(keys, key)
			}
			points[key] = append(points[key], point{size, float64(e.Work)})
		}
	}
	var fits []Growth
	for _, key := range keys {
		if len(points[key]) < growth.MinPoints {
			continue
		}
		var sizes, works []float64
		for _, p := range slices.SortedFunc(slices.Values(points[key]), func(a, b point) int { return cmp.Compare(a.size, b.size) }) {
			sizes, works = append(sizes, p.size), append(works, p.work)
		}
		fit := Growth{Puzzle: key.Puzzle, Series: key.Workload, Strategy: key.Strategy, Fit: "none"}
		if law, ok := growth.Fit(sizes, works); ok {
			fit.Fit, fit.Work = law.Name, law.At
		}
		fits = append(fits, fit)
	}
	return fits
}
