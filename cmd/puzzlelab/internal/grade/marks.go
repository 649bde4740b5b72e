package grade

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// The points, out of 100.
const (
	passingPoints = 70 // times the share of the instances that were passed
	qualityPoints = 30 // if all were passed, times the best known total over the submission's
)

// PointsRule states how the points are given.
const PointsRule = "Points: 70 times the share of instances passed and, if all are passed, 30 more times the best known total over the submission's total."

// A Row is one strategy's results on all the workloads together.
type Row struct {
	Name    string
	Entries []results.Entry
	Rank    int // among the submissions; 0 for a built-in strategy

	Passed, Instances int64
	Failed            *results.Entry // the first that is not ok
	Total, Worst      *big.Int       // if none failed
	Solved            int64
	Points            float64
	Review            []string // that of the first entry which needs any
}

// IsSubmission reports whether the row is a student's.
func (r *Row) IsSubmission() bool { return r.Entries[0].Kind.IsProgram() }

// A Board is the ranking of a class, beside the built-in strategies.
type Board struct {
	Rows       []*Row   // best first
	Optimum    *big.Int // if it is proved
	Best       *big.Int // the optimum, or else the least total of a built-in strategy; it may be nil
	Incomplete bool
}

// Rank sums up each strategy. One that an interruption left half done gets no row.
func Rank(doc *results.Document) *Board {
	b := &Board{Incomplete: doc.Incomplete, Optimum: new(big.Int)}
	workloads := lists.GroupBy(doc.Results, results.Entry.WorkloadID)
	for _, entries := range workloads {
		i := slices.IndexFunc(entries, func(e results.Entry) bool { return e.Optimum != nil })
		if i < 0 {
			b.Optimum = nil
			break
		}
		b.Optimum.Add(b.Optimum, entries[i].Optimum)
	}
	b.Best = b.Optimum
	for _, entries := range lists.GroupBy(doc.Results, func(e results.Entry) string { return e.Strategy }) {
		r := sum(entries)
		if len(entries) < len(workloads) || !r.IsSubmission() && r.Failed != nil {
			continue
		}
		b.Rows = append(b.Rows, r)
		if !r.IsSubmission() && (b.Best == nil || r.Total.Cmp(b.Best) < 0) {
			b.Best = r.Total
		}
	}
	slices.SortStableFunc(b.Rows, compare)
	submissions := b.Submissions()
	for i, r := range submissions {
		r.Rank, r.Points = i+1, points(r, b.Best)
		if i > 0 && compare(submissions[i-1], r) == 0 {
			r.Rank = submissions[i-1].Rank
		}
	}
	return b
}

// Submissions returns the students' rows, best first.
func (b *Board) Submissions() []*Row { return lists.Where(b.Rows, (*Row).IsSubmission) }

func sum(entries []results.Entry) *Row {
	r := &Row{Name: entries[0].Strategy, Entries: entries, Total: new(big.Int), Worst: new(big.Int)}
	for i, e := range entries {
		if r.Instances += e.Instances; r.Review == nil {
			r.Review = e.Review
		}
		if e.Status != results.OK {
			r.Failed, r.Passed = cmp.Or(r.Failed, &entries[i]), r.Passed+*cmp.Or(e.Passed, new(int64))
			continue
		}
		r.Passed, r.Solved = r.Passed+e.Instances, r.Solved+e.Solved
		r.Total.Add(r.Total, e.Total)
		if e.Worst.Cmp(r.Worst) > 0 {
			r.Worst = e.Worst
		}
	}
	if r.Failed != nil {
		r.Total, r.Worst = nil, nil
	}
	return r
}

// compare puts those that pass more first, and then those with the lower total and worst case.
func compare(a, b *Row) int {
	if a.Failed != nil || b.Failed != nil {
		return cmp.Compare(b.Passed, a.Passed)
	}
	return cmp.Or(a.Total.Cmp(b.Total), a.Worst.Cmp(b.Worst))
}

// points are rounded down, so that only a flawless part gets all of its points.
func points(r *Row, best *big.Int) float64 {
	earned := passingPoints * float64(r.Passed) / float64(r.Instances)
	if r.Failed == nil {
		share := 1.0
		if best != nil && r.Total.Cmp(best) > 0 {
			share, _ = new(big.Rat).SetFrac(best, r.Total).Float64()
		}
		earned += qualityPoints * share
	}
	return math.Floor(earned*100+1e-9) / 100
}

// places returns the ranks that a submission could hold, if it was judged on a sample that leaves several open.
func (b *Board) places(r *Row) string {
	sampled := func(r *Row) bool {
		e := r.Entries[0]
		return r.IsSubmission() && len(r.Entries) == 1 && r.Failed == nil && e.Params.Sample > 0 && e.Interval != nil
	}
	var open []int
	for i, other := range b.Submissions() {
		if sampled(r) && sampled(other) && (other == r || !r.Entries[0].Interval.Differs(*other.Entries[0].Interval)) {
			open = append(open, i+1)
		}
	}
	if len(open) < 2 {
		return ""
	}
	return fmt.Sprintf("%d-%d", open[0], open[len(open)-1])
}
