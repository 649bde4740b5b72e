package results

import "math/big"

// A WorkloadID is equal for two entries exactly if they were run on the same
// workload, in one document or in several.
type WorkloadID struct {
	Puzzle, Label string
	Params        Params
}

// WorkloadID returns the identity of the entry's workload.
func (e Entry) WorkloadID() WorkloadID { return WorkloadID{e.Puzzle, e.Workload, e.Params} }

// SetOptimum records a proved optimum in place of a presumed one, unless the entry's
// own figures contradict it.
func (e *Entry) SetOptimum(least *big.Int) {
	if (e.Status != OK || e.Total.Cmp(least) >= 0) && (e.Presumed == nil || e.Presumed.Cmp(least) >= 0) {
		e.Optimum, e.Presumed = least, nil
	}
}

// ShareOptima gives each entry that lacks an optimum the one that another entry of its
// workload has.
func ShareOptima(entries []Entry) {
	optima := map[WorkloadID]*big.Int{}
	for _, e := range entries {
		if least := optima[e.WorkloadID()]; e.Optimum != nil && (least == nil || e.Optimum.Cmp(least) < 0) {
			optima[e.WorkloadID()] = e.Optimum
		}
	}
	for i, e := range entries {
		if least := optima[e.WorkloadID()]; least != nil && e.Optimum == nil {
			entries[i].SetOptimum(least)
		}
	}
}
