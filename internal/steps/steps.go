// Package steps tells how the built-in solvers work, for the traces and the page. It watches the solvers
// themselves, and is the only way from the reports to a strategy.
package steps

import (
	"context"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/buckets"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// A Move is one that a solver made.
type Move struct {
	hanoi.Move
	Number, Disk int // both from 1
}

// Call names the call of the recursive solution that makes the move.
func (m Move) Call() string { return fmt.Sprintf("tower(%d, %s to %s)", m.Disk, m.From(), m.To()) }

// Tower has a built-in solver move a tower, and returns its moves and its work.
func Tower(name string, disks, pegs int) (moves []Move, work int64) {
	all := hanoi.Strategies()
	solver := all[slices.IndexFunc(all, func(s hanoi.Strategy) bool { return s.Name == name })].New()
	tower, _ := hanoi.Tower(disks, pegs)
	board := hanoi.NewBoard(tower)
	_ = new(hanoi.Stream).Run(context.Background(), solver, tower, func(made []hanoi.Move) error {
		for _, m := range made {
			disk, _ := board.Play(m) // the referee holds the built-in solvers to the rules
			moves = append(moves, Move{m, len(moves) + 1, disk})
		}
		return nil
	})
	return moves, solver.(interface{ Work() int64 }).Work()
}

// Calls returns the calls that are in progress at a move of the recursive solution, outermost first. Each
// is given by its own move, which stands in the middle of all that it does.
func Calls(moves []Move, at Move) (calls []Move) {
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

// Levels returns, for each number of actions, the states that bfs first reaches with so many. It returns
// nil for buckets that are too large for bfs.
func Levels(one, two, goal int64, startWithTwo bool) [][][2]int64 {
	p := buckets.Problem{One: one, Two: two, Goal: goal}
	if startWithTwo {
		p.Start = buckets.Two
	}
	levels, distance := [][][2]int64{{{}}}, map[buckets.Levels]int{}
	err := buckets.Spread(context.Background(), p, func(at, from buckets.Levels) {
		distance[at] = distance[from] + 1
		if distance[at] == len(levels) {
			levels = append(levels, nil)
		}
		levels[distance[at]] = append(levels[distance[at]], at)
	})
	if err != nil {
		return nil
	}
	return levels
}

// Equation says in a sentence how number-theory knows its answer without a search.
func Equation(one, two, goal int64, startWithTwo bool) string {
	if startWithTwo {
		one, two = two, one
	}
	w := buckets.WorkOut(buckets.Problem{One: one, Two: two, Goal: goal})
	if goal == one || goal == two || !w.Answer.Possible {
		return "The goal is the size of a bucket, so there is nothing to work out."
	}
	return fmt.Sprintf("It does not search. Euclid's algorithm gives %d × %d − %d × %d = %d, which says how often to fill one bucket and to "+
		"pour the other full. These are the steps behind its answer.", w.Fills, one, w.Emptyings, two, goal)
}

// Guessers yields the name of each built-in guesser, and the sentence that says how it plays.
func Guessers(yield func(name, about string) bool) {
	for _, s := range guessers.Strategies() {
		if !yield(s.Name, s.About) {
			return
		}
	}
}
