package results

import (
	"cmp"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/growth"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// Growth says how a strategy's work grows over a series of workloads.
type Growth struct {
	Puzzle   string `json:"puzzle"`
	Series   string `json:"series"`
	Strategy string `json:"strategy"`
	Fit      string `json:"fit"`             // "constant", "log n", "n", "n log n", "n²", such as "2^n", or "none"
	Known    bool   `json:"known,omitempty"` // Fit is no fit, but the law that the strategy declares

	// Work returns the fitted work at a size. It is nil if no law fits.
	Work func(size float64) float64 `json:"-"`
}

// FitGrowth returns the law that each strategy declares, or else fits its work if it counted
// that at enough sizes.
func FitGrowth(entries []Entry) (fits []Growth) {
	series := func(e Entry) Key { name, _ := e.Params.Series(); return Key{e.Puzzle, name, e.Strategy} }
	size := func(e Entry) float64 { _, size := e.Params.Series(); return size }
	counted := lists.Where(entries, func(e Entry) bool {
		return series(e).Workload != "" && e.Status == OK && e.Work > 0
	})
	for _, points := range lists.GroupBy(counted, series) {
		if len(points) < 4 {
			continue
		}
		slices.SortFunc(points, func(a, b Entry) int { return cmp.Compare(size(a), size(b)) })
		key := series(points[0])
		fit := Growth{Puzzle: key.Puzzle, Series: key.Workload, Strategy: key.Strategy, Fit: "none"}
		last := points[len(points)-1]
		law, ok := growth.Known(last.Law, size(last), float64(last.Work))
		fit.Known = ok
		if !ok {
			law, ok = growth.Fit(lists.Map(points, size),
				lists.Map(points, func(e Entry) float64 { return float64(e.Work) }))
		}
		if ok {
			fit.Fit, fit.Work = law.Name, law.At
		}
		fits = append(fits, fit)
	}
	return fits
}
