package trace

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/steps"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// mostDisks keeps the trace of a tower within the limit on steps.
const mostDisks = 12

// Hanoi returns the trace of a built-in solver on a problem that it suits.
func Hanoi(ctx context.Context, name string, p hanoi.Problem) (Trace, error) {
	describe, ok := map[string]func(moves []steps.Move, work int64) Trace{
		"recursive": recursion, "stack": stack, "iterative": iteration, "frame-stewart": splits,
	}[name]
	switch {
	case name == "bfs":
		return hanoiSearch(ctx, p)
	case !ok:
		return Trace{}, noTrace(name, "recursive", "stack", "iterative", "frame-stewart", "bfs")
	case p.Disks() > mostDisks:
		return Trace{}, tooLong(fmt.Sprintf("at most %d disks", mostDisks))
	}
	return describe(steps.Tower(name, p.Disks(), p.Pegs)), nil
}

func describeMove(m steps.Move) string {
	return fmt.Sprintf("%d: disk %d %s -> %s", m.Number, m.Disk, m.From(), m.To())
}

func largestDisk(moves []steps.Move) int { return moves[len(moves)/2].Disk }

func recursion(moves []steps.Move, calls int64) Trace {
	top, stepOf := new(Step), map[steps.Move]*Step{}
	for _, m := range moves {
		step := top
		for depth, call := range steps.Calls(moves, m) {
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

func splits(moves []steps.Move, _ int64) Trace {
	var add func(parent *Step, moves []steps.Move)
	add = func(parent *Step, moves []steps.Move) {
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
		for _, part := range [][]steps.Move{moves[:aside], moves[aside : len(moves)-aside], moves[len(moves)-aside:]} {
			add(step, part)
		}
	}
	top := new(Step)
	add(top, moves)
	return Trace{Root: top.Below[0], Notes: []string{"Each tower sets its smaller disks aside, moves the others with one peg fewer, and puts the smaller back on top."}}
}

func stack(moves []steps.Move, pushes int64) Trace {
	root := &Step{Text: "A tower waits on the stack while the disks above its largest move aside."}
	for _, m := range moves {
		var waiting []string
		for _, call := range steps.Calls(moves, m) {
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

func iteration(moves []steps.Move, _ int64) Trace {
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
