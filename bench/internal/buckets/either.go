package buckets

import (
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// EitherStart returns a workload of the buckets in which the solver may fill either bucket first.
func EitherStart(w harness.Workload) harness.Workload {
	switch w := w.(type) {
	case generated:
		return either{w}
	case Cases:
		return Cases(lists.Map(w, func(p buckets.Problem) buckets.Problem { return WithStart(p, buckets.Either) }))
	}
	return w
}

// A generated workload makes its own problems, for any starts.
type generated interface {
	harness.Workload
	from(starts ...buckets.Bucket) harness.Referee
}

type either struct{ generated }

// Params implements harness.Workload.
func (w either) Params() results.Params {
	p := w.generated.Params()
	p.Start = buckets.Either.String()
	return p
}

// Label implements harness.Workload.
func (w either) Label() string { return w.generated.Label() + ",start=either" }

// Referee implements harness.Workload.
func (w either) Referee() harness.Referee { return w.from(buckets.Either) }
