package trace

import (
	"context"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// Buckets returns the trace of a solver.
func Buckets(ctx context.Context, s buckets.Strategy, p buckets.Problem) (Trace, error) {
	switch s.Trace {
	case buckets.Searching:
		return bucketSearch(ctx, p)
	case buckets.Calculating:
		return Trace{Root: numberTheory(p)}, nil
	}
	traced := lists.Where(buckets.Strategies(), func(s buckets.Strategy) bool { return s.Trace != "" })
	return Trace{}, noTrace(s.Name, lists.Map(traced, func(s buckets.Strategy) string { return s.Name }))
}

func bucketSearch(ctx context.Context, p buckets.Problem) (Trace, error) {
	text := func(l buckets.Levels) string { return fmt.Sprintf("(%d,%d)", l[0], l[1]) }
	ctx, s := newSpread(ctx, text(buckets.Levels{}))
	err := buckets.Spread(ctx, p, func(at, from buckets.Levels) {
		s.reach(text(at), text(from), slices.Contains(at[:], p.Goal))
	})
	return s.trace(err, "smaller buckets, or number-theory",
		"Each level has the states, as the litres in one and in two, "+
			"that so many actions first reach. It reaches %d; * marks one with the goal.")
}

func numberTheory(p buckets.Problem) *Step {
	s, o, g := p.Size(p.Start), p.Size(p.Start.Other()), p.Goal
	root := &Step{Text: fmt.Sprintf("The starting bucket holds s = %d, the other o = %d, and the goal is g = %d.", s,
		o, g)}
	switch {
	case g == s:
		root.add("g = s, so one filling does it: actions = 1")
	case g == o:
		root.add("g = o, so both are filled: actions = 2")
	case g > max(s, o):
		root.add("g fits neither bucket: it is impossible")
	default:
		addWorking(root, buckets.WorkOut(p), g < s)
	}
	return root
}

func addWorking(root *Step, w buckets.Working, fitsTheStart bool) {
	euclid := root.add("Euclid's algorithm finds the greatest common divisor d of s and o:")
	for _, division := range w.Divisions {
		a, b := division[0], division[1]
		euclid.add("%d = %d × %d + %d", a, a/b, b, a%b)
	}
	if !w.Answer.Possible {
		root.add("d = %d does not divide g: it is impossible", w.Divisor)
		return
	}
	root.add("So d = %d, and the same divisions give %d × s ≡ d (mod o).", w.Divisor, w.Factor)
	root.add("The least x ≥ 1 with x × s ≡ g (mod o) is x = %d: so often the starting bucket is filled.", w.Fills)
	root.add("y = (x × s - g) / o = %d: so often the other runs full.", w.Emptyings)
	if fitsTheStart {
		root.add("g < s, so a pour leaves the goal behind before the last emptying: actions = 2(x + y - 1) = %v",
			w.Answer.Actions)
	} else {
		root.add("g > s, so the goal gathers in the other bucket: actions = 2(x + y) = %v", w.Answer.Actions)
	}
}
