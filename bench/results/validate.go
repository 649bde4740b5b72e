package results

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// Bounds far beyond any real run, which keep a damaged file from overflowing sums
// or asking a report for endless columns.
const (
	maxInstances = 1 << 40
	maxGuesses   = 1000
)

// Validate returns an error if the document is malformed or contradicts itself.
func (d *Document) Validate() error {
	if err := d.validateForm(); err != nil {
		return err
	}
	instances := map[WorkloadID]int64{}
	return d.each(func(e *Entry) error {
		if other, ok := instances[e.WorkloadID()]; ok && other != e.Instances {
			return fmt.Errorf("it has %d instances, and another entry of its workload %d", e.Instances, other)
		}
		instances[e.WorkloadID()] = e.Instances
		if e.Status != OK {
			return nil
		}
		if err := e.validateScore(); err != nil || e.Detail == nil {
			return err
		}
		if slices.ContainsFunc(e.Detail.Grid, func(row Row) bool { return len(row) != len(e.Detail.Grid) }) {
			return errors.New("its grid is not square")
		}
		return e.validateTree()
	})
}

// validateForm checks that each entry is there once, with the fields that it needs.
func (d *Document) validateForm() error {
	seen := map[Key]bool{}
	params := map[Key]Params{} // by workload
	return d.each(func(e *Entry) error {
		workload := Key{Puzzle: e.Puzzle, Workload: e.Workload}
		if seen[e.Key] {
			return errors.New("it appears twice")
		}
		if other, ok := params[workload]; ok && other != e.Params {
			return errors.New("its params differ from those of another entry of its workload")
		}
		seen[e.Key], params[workload] = true, e.Params
		return e.validate()
	})
}

func (d *Document) each(check func(*Entry) error) error {
	for i := range d.Results {
		if err := check(&d.Results[i]); err != nil {
			return fmt.Errorf("entry %d (%.120q) is inconsistent: %w", i+1, d.Results[i].Key, err)
		}
	}
	return nil
}

func (e *Entry) validate() error {
	if err := cmp.Or(e.validateNames(), e.validateRanges()); err != nil {
		return err
	}
	if e.Status != OK { // whatever the file says, only a sound strategy has figures
		e.Score, e.Interval, e.Detail = nil, nil, nil
		e.Seeds, e.Samples = nil, nil
		return nil
	}
	if e.Score == nil || e.Total == nil || e.Worst == nil || e.Digest == "" {
		return errors.New("it is ok but lacks its total, worst or digest")
	}
	return nil
}

func (e *Entry) validateNames() error {
	switch {
	case e.Puzzle == "" || e.Workload == "" || e.Strategy == "":
		return errors.New("it lacks a puzzle, a workload or a strategy")
	case e.Kind != Computed && e.Kind != Replay && !e.Kind.IsProgram():
		return fmt.Errorf("unknown kind %.40q", e.Kind)
	case e.Status != OK && e.Status != Skipped && !e.Status.Failed():
		return fmt.Errorf("unknown status %.40q", e.Status)
	}
	return nil
}

func (e *Entry) validateRanges() error {
	switch {
	case e.Instances < 1 || e.Instances > maxInstances || e.Work < 0:
		return fmt.Errorf("it has %d instances and work %d", e.Instances, e.Work)
	case e.Passed != nil && (*e.Passed < 0 || *e.Passed > e.Instances):
		return fmt.Errorf("it passed %d of %d instances", *e.Passed, e.Instances)
	case !plausible(e.Optimum) || !plausible(e.Presumed) || !plausible(e.LowerBound):
		return errors.New("its optimum is out of range")
	case !e.Params.fit(e.Puzzle):
		return errors.New("its params describe no workload of its puzzle")
	case slices.ContainsFunc(e.Samples, Sample.isNegative):
		return errors.New("a timing sample is negative")
	case e.Space < 0 || e.Interval != nil && e.Interval.Low > e.Interval.High:
		return errors.New("its peak space is negative, or its interval runs backwards")
	}
	return nil
}

func (s Sample) isNegative() bool { return s.Wall < 0 || s.CPU < 0 || s.Bytes < 0 || s.Startup < 0 }

func plausible(n *big.Int) bool { return n == nil || n.Sign() >= 0 && n.BitLen() <= 1010 }

func (e *Entry) validateScore() error {
	solved, total, worst := e.Histogram.Sum()
	switch {
	case solved != e.Solved || total.Cmp(e.Total) != 0 || worst.Cmp(e.Worst) != 0:
		return fmt.Errorf("it has solved %d, total %.40v and worst %.40v, but its histogram gives %d, %v and %v",
			e.Solved, e.Total.String(), e.Worst.String(), solved, total, worst)
	case e.Solved > e.Instances:
		return fmt.Errorf("it solved %d of %d instances", e.Solved, e.Instances)
	}
	return cmp.Or(e.validateByRules(), e.CheckFloors())
}

// validateTree checks that every position's candidates are shared out among its
// win and the positions below it, and that the games add up to the total.
func (e *Entry) validateTree() error {
	tree := e.Detail.Tree
	if len(tree) == 0 {
		return nil
	}
	var total int64
	unshared := []int{int(e.Instances)} // along the path to the current node
	for i, n := range append(slices.Clip(tree), Node{Turn: 1}) {
		if n.Turn < 1 || n.Turn > len(unshared) || n.Turn > maxGuesses ||
			i < len(tree) && (n.Candidates < 1 || (n.Turn == 1) != (i == 0)) {
			return fmt.Errorf("node %d of its tree is out of place", i+1)
		}
		for turn := n.Turn; turn < len(unshared); turn++ {
			if unshared[turn] != 0 && turn != e.Detail.CutAt {
				return fmt.Errorf("the candidates before node %d of its tree do not add up", i+1)
			}
		}
		unshared = append(unshared[:n.Turn], n.Candidates)
		unshared[n.Turn-1] -= n.Candidates
		if n.Wins {
			unshared[n.Turn]--
			total += int64(n.Turn)
		}
	}
	if unshared[0] != 0 || e.Detail.CutAt == 0 && big.NewInt(total).Cmp(e.Total) != 0 {
		return errors.New("its tree does not match its instances and total")
	}
	return nil
}
