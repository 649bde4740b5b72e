package hanoi

import (
	"context"
	"math/big"

	"github.com/puzzlelab/puzzlelab/strategies/internal/work"
)

// Strategies lists the built-in solvers. To add one, write its file and a row here.
func Strategies() []Strategy {
	return []Strategy{
		row("recursive", "move n-1 disks aside, move the largest, move them back", recursive, classicMoves, Classic, 0),
		row("stack", "the same, with a stack in place of recursion", stack, classicMoves, Classic, 0),
		row("iterative", "the smallest disk on every other move", iterative, classicMoves, Classic, 0),
		row("binary", "each move from the bits of its number", binary, classicMoves, Classic, 0),
		row("blocks", "copies precomputed runs of moves", blocks, classicMoves, Classic, 0),
		row("frame-stewart", "sets the best number of disks aside", splitRule(bestSplit).solve, splitRule(bestSplit).moves, ManyPegs, Classic),
		row("halves", "always sets half the disks aside", splitRule(evenSplit).solve, splitRule(evenSplit).moves, ManyPegs, Classic),
		row("shortest", "the largest differing disk moves once or twice", shortest, shortestMoves, Pair, Classic),
		row("largest-once", "the largest differing disk moves once: a common mistake", largestOnce, largestOnceMoves, Pair, Classic),
		{
			Name: "bfs", Description: "breadth-first search over all positions", New: func() Solver { return new(bfs) },
			Suits: AnyKind &^ Classic, Also: Classic, Exhaustive: true, Estimate: positions, Limit: maxPositions,
		},
	}
}

// A Strategy describes a solver to the harness. Name, New and Suits are required.
type Strategy struct {
	Name        string
	Description string
	New         func() Solver // called afresh for each evaluation
	Suits       Kind          // the problems that it runs on by default
	Also        Kind          // and those that it runs on when asked for by name
	Exhaustive  bool          // it tries everything; only the lab's own bfs is taken as proof

	// Moves, if set, returns the length of its solution without making the moves.
	Moves func(Problem) *big.Int
	// Estimate, if set, returns its work on a problem. It is not run past Limit.
	Estimate func(Problem) float64
	Limit    float64
}

// A method puts a problem's moves into a stream and returns the steps that it took.
type method func(p Problem, out *Stream) (steps int64)

type methodSolver struct {
	work.Counter
	method method
}

// Solve implements Solver.
func (s *methodSolver) Solve(_ context.Context, p Problem, out *Stream) error {
	s.Add(s.method(p, out))
	return nil
}

func row(name, description string, m method, moves func(Problem) *big.Int, suits, also Kind) Strategy {
	return Strategy{
		Name: name, Description: description, Suits: suits, Also: also, Moves: moves, Limit: 1 << 32,
		New: func() Solver { return &methodSolver{method: m} },
		Estimate: func(p Problem) float64 {
			estimate, _ := moves(p).Float64()
			return estimate
		},
	}
}
