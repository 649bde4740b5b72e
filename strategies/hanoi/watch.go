package hanoi

import (
	"context"
	"fmt"
)

// This file follows a solver through a small tower, for the traces and the page.

// A Step is a move that a solver has made.
type Step struct {
	Move
	Number, Disk int // both from 1
}

// Call names the call of the recursive solution that makes the move.
func (s Step) Call() string { return fmt.Sprintf("tower(%d, %s to %s)", s.Disk, s.From(), s.To()) }

// Watch has a solver that keeps the rules move a tower. It returns the steps, and the work if the solver counts it.
func (s Strategy) Watch(disks, pegs int) (steps []Step, work int64) {
	solver := s.New()
	tower, _ := Tower(disks, pegs)
	board := NewBoard(tower)
	_ = new(Stream).Run(context.Background(), solver, tower, func(moves []Move) error {
		for _, m := range moves {
			disk, _ := board.Play(m)
			steps = append(steps, Step{m, len(steps) + 1, disk})
		}
		return nil
	})
	if counter, ok := solver.(interface{ Work() int64 }); ok {
		work = counter.Work()
	}
	return steps, work
}

// Calls returns the calls that are in progress at a move of the recursive solution, outermost first. Each
// is given by its own move, which stands in the middle of all that it does.
func Calls(moves []Step, at Step) (calls []Step) {
	for {
		middle := len(moves) / 2
		calls = append(calls, moves[middle])
		switch {
		case at.Number < moves[middle].Number:
			moves = moves[:middle]
		case at.Number > moves[middle].Number:
			moves = moves[middle+1:]
		default:
			return calls
		}
	}
}
