package hanoi

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// Bot returns the strategy that asks a bot.
func Bot(b outside.Source) hanoi.Strategy {
	return hanoi.Strategy{
		Name: b.Name, Description: "a bot", Suits: hanoi.AnyKind,
		New: func() hanoi.Solver { return botSolver{session.NewBot(b, "")} },
		// The moves come as one line, which must fit in memory.
		Limit: 1 << 24, Estimate: roughMoves,
	}
}

func roughMoves(p hanoi.Problem) float64 { return math.Exp2(float64(p.Disks()) / float64(p.Pegs-2)) }

type botSolver struct{ *session.Bot }

// Solve implements hanoi.Solver.
func (s botSolver) Solve(ctx context.Context, p hanoi.Problem, out *hanoi.Stream) error {
	if p.From == p.To {
		return nil
	}
	longest := 16<<20 + 48<<min(p.Disks(), 22) // room for many times the least moves
	answer, err := s.Ask(ctx, fmt.Sprintf("hanoi %d %d %s %s", p.Disks(), p.Pegs, p.From, p.To), longest)
	if err != nil {
		return err
	}
	for word := range strings.FieldsSeq(answer) {
		move, err := hanoi.ParseMove(word)
		if err != nil {
			return session.Unreadable(err)
		}
		out.Put(move)
	}
	return nil
}
