package session

import (
	"context"
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/internal/outside"
)

func TestTheGamesOfCopiesThatDifferAreNotReturned(t *testing.T) {
	program := Open(outside.Spec{Kind: outside.Player, Words: []string{"cat"}})
	program.learned.dialogue = new(Dialogue)
	program.Measured = true // only a fresh game is, so that the referee can answer differently in a copy
	games := Games[string]{
		Count: 100,
		Setup: func(int) Setup { return Setup{} },
		Turn: func(s *Session, _ int, _ []string) (string, error) {
			if s.measured {
				return "fresh", nil
			}
			return "copy", nil
		},
		Reply: func(int, []string) (string, bool, error) { return "", true, nil },
	}
	var answers [][]string
	_ = harness.RunOnce(t.Context(), harness.Strategy{Resource: program}, harness.Options{}, func(ctx context.Context, trial *harness.Trial) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		program.Note = func(string) { cancel() } // the run ends as the lab falls back on fresh games
		p, err := harness.NewSolver(ctx, trial, func() *Player { return NewPlayer(program, nil) })
		if err == nil {
			answers, _, err = games.PlayAll(ctx, trial, p)
		}
		return err
	})
	if all := slices.Concat(answers...); !program.learned.cannotFork || slices.Contains(all, "copy") || !slices.Contains(all, "fresh") {
		t.Errorf("unbranched is %v, and the answers are %v", program.learned.cannotFork, all)
	}
}
