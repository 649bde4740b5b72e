package hanoi

import (
	"context"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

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
