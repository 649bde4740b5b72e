package trace

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// maxDisks keeps the trace of a tower within the limit on steps.
const maxDisks = 12

// Hanoi returns the trace of a solver on a problem that it suits.
func Hanoi(ctx context.Context, s hanoi.Strategy, p hanoi.Problem) (Trace, error) {
	var describe func(moves []hanoi.Step, work int64) Trace
	switch s.Trace {
	case hanoi.Recursive:
		describe = recursion
	case hanoi.Stacking:
		describe = stack
	case hanoi.Iterative:
		describe = iteration
	case hanoi.Splitting:
		describe = splits
	case hanoi.Searching:
		return hanoiSearch(ctx, p)
	default:
		traced := lists.Where(hanoi.Strategies(), func(s hanoi.Strategy) bool { return s.Trace != "" })
		return Trace{}, noTrace(s.Name, lists.Map(traced, func(s hanoi.Strategy) string { return s.Name }))
	}
	if p.Disks() > maxDisks {
		return Trace{}, tooLong(fmt.Sprintf("at most %d disks", maxDisks))
	}
	return describe(s.Watch(p.Disks(), p.Pegs)), nil
}

func describeMove(m hanoi.Step) string {
	return fmt.Sprintf("%d: disk %d %s -> %s", m.Number, m.Disk, m.From(), m.To())
}

func largestDisk(moves []hanoi.Step) int { return moves[len(moves)/2].Disk }

func recursion(moves []hanoi.Step, calls int64) Trace {
	top, stepOf := new(Step), map[hanoi.Step]*Step{}
	for _, m := range moves {
		step := top
		for depth, call := range hanoi.Calls(moves, m) {
			if stepOf[call] == nil {
				stepOf[call] = step.add("%s at depth %d", call.Call(), depth+1)
			}
			step = stepOf[call]
		}
		step.add("%s", describeMove(m))
	}
	const note = "It makes %d calls, at most %d deep. Those for no disks return at once, and are not shown."
	return Trace{Root: top.Below[0], Notes: []string{fmt.Sprintf(note, calls, largestDisk(moves)+1)}}
}

func splits(moves []hanoi.Step, _ int64) Trace {
	var add func(parent *Step, moves []hanoi.Step)
	add = func(parent *Step, moves []hanoi.Step) {
		first, last := moves[0], moves[len(moves)-1]
		if len(moves) == 1 {
			parent.add("%s", describeMove(first))
			return
		}
		// While the larger disks move, the smallest lies aside.
		aside := len(moves) / 2
		for moves[aside-1].Disk != first.Disk {
			aside--
		}
		step := parent.add("disks %d to %d from %s to %s", first.Disk, largestDisk(moves), first.From(), last.To())
		for _, part := range [][]hanoi.Step{moves[:aside], moves[aside : len(moves)-aside], moves[len(moves)-aside:]} {
			add(step, part)
		}
	}
	top := new(Step)
	add(top, moves)
	return Trace{Root: top.Below[0],
		Notes: []string{"Each tower sets its smaller disks aside, moves the others with one peg fewer, " +
			"and puts the smaller back on top."}}
}

func stack(moves []hanoi.Step, pushes int64) Trace {
	root := &Step{Text: "A tower waits on the stack while the disks above its largest move aside."}
	for _, m := range moves {
		var waiting []string
		for _, call := range hanoi.Calls(moves, m) {
			if call.Number >= m.Number {
				waiting = append(waiting, fmt.Sprintf("%d:%s", call.Disk, call.Move))
			}
		}
		root.add("%s, from the top of the stack [%s]", describeMove(m), strings.Join(waiting, " "))
	}
	const note = "It makes %d pushes, and the stack holds at most %d. In it, 3:AC is a tower of 3 that is to go " +
		"from A to C."
	return Trace{Root: root, Notes: []string{fmt.Sprintf(note, pushes, largestDisk(moves))}}
}

func iteration(moves []hanoi.Step, _ int64) Trace {
	root := &Step{Text: "The number of disks is odd, so the smallest goes round A, C, B."}
	if moves[0].To() == hanoi.B {
		root.Text = "The number of disks is even, so the smallest goes round A, B, C."
	}
	for _, m := range moves {
		rule := "the only legal move that leaves the smallest alone"
		if m.Disk == 1 {
			rule = "the smallest disk goes on round"
		}
		root.add("%s: %s", describeMove(m), rule)
	}
	return Trace{Root: root}
}

func hanoiSearch(ctx context.Context, p hanoi.Problem) (Trace, error) {
	ctx, s := newSpread(ctx, string(p.To))
	moveTo := map[*Step]string{}
	err := hanoi.Spread(ctx, p, func(at, from hanoi.Position, back hanoi.Move) {
		s.reach(string(at), string(from), at == p.From)
		moveTo[s.steps[string(at)]] = back.To().String() + back.From().String()
	})
	for _, step := range s.steps { // a reader expects the moves from A first
		slices.SortFunc(step.Below, func(a, b *Step) int { return strings.Compare(moveTo[a], moveTo[b]) })
	}
	return s.trace(err, "fewer disks or pegs",
		"It spreads out from the goal until it meets the start (*), and reaches "+
			"%d positions. A position gives each disk's peg, smallest first.")
}
