package buckets

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/internal/work"
)

const maxStates = 1e7

// edgeStates counts the levels that can occur. Every action leaves some bucket
// empty or full, so they lie on the edge of a rectangle.
func edgeStates(p Problem) float64 { return 2 * (float64(p.One) + float64(p.Two)) }

// bfs knows only the rules: it tries every action in every state, nearest first.
// Its work is the states visited.
type bfs struct{ work.Counter }

// A state is the levels of the starting bucket and the other, and how they came about.
type state struct {
	start, other int32
	parent       int32 // its index in the trail
	action       Action
}

// search returns the first state that holds the goal, and its distance, which is 0
// if there is none. If trail is not nil, it collects the states reached, up to that distance.
func (b *bfs) search(ctx context.Context, p Problem, trail *[]state) (end state, actions uint64, err error) {
	if edgeStates(p) > maxStates {
		return end, 0, fmt.Errorf("bfs would search %.3g states, and its limit is %.3g", edgeStates(p), maxStates)
	}
	first, second := p.Start, p.Start.Other()
	s, o := int32(p.Size(first)), int32(p.Size(second))
	// Going round the edge numbers its states. The two that may not be entered,
	// both empty and only the other full, count as seen.
	seen := make([]bool, 2*(s+o))
	seen[0], seen[2*s+o] = true, true
	var ring, next []state
	var visited, reached int32
	defer func() {
		b.Add(int64(visited))
		b.Hold(int64(reached))
	}()
	reach := func(start, other int32, action Action) {
		index := start + other
		if other != 0 && start != s {
			index = 2*(s+o) - index
		}
		if !seen[index] {
			seen[index] = true
			reached++
			next = append(next, state{start, other, visited - 1, action})
		}
	}
	reach(s, 0, Action{Fill, first})
	for len(next) > 0 {
		ring, next = next, ring[:0]
		actions++
		if actions%(1<<16) == 0 && ctx.Err() != nil {
			return end, 0, ctx.Err()
		}
		if trail != nil {
			*trail = append(*trail, ring...)
		}
		for _, at := range ring {
			visited++
			if int64(at.start) == p.Goal || int64(at.other) == p.Goal {
				return at, actions, nil
			}
			forth := min(at.start, o-at.other)
			back := min(at.other, s-at.start)
			reach(s, at.other, Action{Fill, first})
			reach(at.start, o, Action{Fill, second})
			reach(0, at.other, Action{Empty, first})
			reach(at.start, 0, Action{Empty, second})
			reach(at.start-forth, at.other+forth, Action{Pour, first})
			reach(at.start+back, at.other-back, Action{Pour, second})
		}
	}
	return end, 0, nil
}

// Solve implements Solver.
func (b *bfs) Solve(ctx context.Context, p Problem) (Answer, error) {
	if p.Start == Either {
		_, a, err := fromBetterStart(ctx, b, p)
		return a, err
	}
	end, actions, err := b.search(ctx, p, nil)
	if actions == 0 {
		return Answer{}, err
	}
	return p.solved(Count{Low: actions}, int64(end.start), int64(end.other)), nil
}

// Steps implements Stepper.
func (b *bfs) Steps(ctx context.Context, p Problem) iter.Seq[Action] {
	trail := make([]state, 0, 64)
	at, actions, _ := b.search(ctx, p.Started(), &trail)
	steps := make([]Action, actions)
	for i := range slices.Backward(steps) {
		steps[i] = at.action
		if i > 0 {
			at = trail[at.parent]
		}
	}
	return slices.Values(steps)
}

// Spread lets a watcher follow bfs. It is told each state that is reached, nearest first, and the state
// from which it was reached.
func Spread(ctx context.Context, p Problem, watch func(at, from Levels)) error {
	var trail []state
	p = p.Started()
	_, _, err := new(bfs).search(ctx, p, &trail)
	levels := func(i int32) (l Levels) {
		if i >= 0 {
			l[p.Start], l[p.Start.Other()] = int64(trail[i].start), int64(trail[i].other)
		}
		return l
	}
	for i := 0; i < len(trail) && ctx.Err() == nil; i++ {
		watch(levels(int32(i)), levels(trail[i].parent))
	}
	return cmp.Or(err, ctx.Err())
}
