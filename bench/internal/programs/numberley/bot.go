package numberley

import (
	"context"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

type botSolver struct{ *session.Bot }

// Guess implements numberley.Guesser.
func (g botSolver) Guess(ctx context.Context, p numberley.Position) (numberley.Code, error) {
	answer, err := g.Ask(ctx, strings.TrimSpace("guess "+p.History.String()), session.ShortAnswer)
	if err != nil {
		return 0, withCandidates(ctx, err, p)
	}
	code, err := numberley.ParseCode(answer)
	return code, session.Unreadable(err)
}

// withCandidates adds to a failure what is known of the secret. The commonest crash is a list of candidates that
// has run empty.
func withCandidates(ctx context.Context, err error, p numberley.Position) error {
	if len(p.History) == 0 || len(p.Candidates) == 0 || ctx.Err() != nil {
		return err
	}
	return fmt.Errorf("%w\n%s still fit, such as %s; a reply is common-placed, not bulls and cows",
		err, words.Count(len(p.Candidates), "secret"), p.Candidates[0])
}
