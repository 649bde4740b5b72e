package buckets

import (
	"context"
	"slices"
	"sync"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// The limits on what a results document keeps for the page to animate.
const (
	maxExamples  = 8
	exampleSteps = 60
	keptFailures = 1000 // while it is not known which one will be reported
)

// examples gathers a solver's steps on a few problems, which are the same for every solver, and where it fails.
// The methods of a nil one do nothing.
type examples struct {
	wanted []buckets.Problem
	mu     sync.Mutex
	kept   map[buckets.Problem]results.Example
}

// newExamples wants the well-known problems of a sweep, or else the first that are short enough to watch.
func (in instances) newExamples() *examples {
	e := &examples{kept: map[buckets.Problem]results.Example{}}
	for _, p := range [][3]int64{{3, 5, 4}, {5, 3, 4}, {4, 9, 6}, {11, 7, 2}, {3, 2, 1}} {
		if max(p[0], p[1]) <= int64(in.sweep) {
			e.wanted = append(e.wanted, buckets.Problem{One: p[0], Two: p[1], Goal: p[2], Start: in.problem(0).Start})
		}
	}
	for i := int64(0); in.sweep < 3 && i < min(in.count, 1000) && len(e.wanted) < maxExamples; i++ {
		right := Calculate(in.problem(i))
		if len(right.Endings) > 0 && right.Actions.Less(buckets.Count{Low: exampleSteps + 1}) {
			e.wanted = append(e.wanted, in.problem(i))
		}
	}
	return e
}

func (e *examples) wants(p buckets.Problem, failed bool) bool {
	return e != nil && (failed || slices.Contains(e.wanted, p))
}

// keep takes the steps on a problem, if they are wanted.
func (e *examples) keep(path Path) {
	if !e.wants(path.Problem, path.Failed) || len(path.Steps) == 0 || len(path.Steps) > exampleSteps {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if !path.Failed || len(e.kept) < keptFailures {
		posed := path.Posed
		e.kept[path.Problem] = results.Example{One: posed.One, Two: posed.Two, Goal: posed.Goal, Steps: path.Steps}
	}
}

// list has a solver list its steps, as far as they keep the rules.
func (e *examples) list(ctx context.Context, s buckets.Stepper, p buckets.Problem, failed bool) {
	if !e.wants(p, failed) {
		return
	}
	var steps []results.Step
	_ = checkSteps(ctx, s, p, buckets.Answer{Actions: buckets.Count{Low: exampleSteps + 1}},
		func(a buckets.Action, l buckets.Levels) error {
			steps = append(steps, results.Step{Action: a.String(), One: l[0], Two: l[1]})
			return nil
		})
	e.keep(Path{Problem: p, Posed: p, Steps: steps, Failed: failed})
}

// addTo gives a detail the examples for some problems.
func (e *examples) addTo(detail *results.Detail, problems ...buckets.Problem) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, p := range problems {
		if x, ok := e.kept[p]; ok && detail.Example == nil {
			detail.Example = &x
		} else if ok {
			detail.MoreExamples = append(detail.MoreExamples, x)
		}
	}
}
