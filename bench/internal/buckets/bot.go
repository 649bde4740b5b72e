package buckets

import (
	"context"

	"github.com/puzzlelab/puzzlelab/bench/internal/buckets/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// Bot returns the strategy that asks a bot.
func Bot(b outside.Source) buckets.Strategy {
	return buckets.Strategy{Name: b.Name, Description: "a bot",
		New: func() buckets.Solver { return botSolver{session.NewBot(b, "")} }}
}

type botSolver struct{ *session.Bot }

// Solve implements buckets.Solver.
func (s botSolver) Solve(ctx context.Context, p buckets.Problem) (buckets.Answer, error) {
	text, err := s.Ask(ctx, "buckets "+p.String(), session.ShortAnswer)
	if err != nil {
		return buckets.Answer{}, err
	}
	claim, err := talk.ParseLine(text)
	return answerOf(claim, p, solution{}), session.Unreadable(err)
}
