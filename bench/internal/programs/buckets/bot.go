package buckets

import (
	"context"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/buckets/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

type botSolver struct{ *session.Bot }

// Solve implements buckets.Solver.
func (s botSolver) Solve(ctx context.Context, p buckets.Problem) (buckets.Answer, error) {
	text, err := s.Ask(ctx, "buckets "+p.String(), session.ShortAnswer)
	if err != nil {
		return buckets.Answer{}, err
	}
	a, err := parseAnswer(text)
	return a, session.Unreadable(err)
}

// Stop implements harness.Program.
func (s botSolver) Stop(ctx context.Context, failure error) (harness.Usage, error) {
	usage, err := s.Bot.Stop(ctx, failure)
	usage.Checked = []string{"actions", "bucket", "other"} // the protocol asks for all three
	return usage, err
}

func parseAnswer(text string) (buckets.Answer, error) {
	if strings.EqualFold(text, "impossible") {
		return buckets.Answer{}, nil
	}
	parts := strings.Fields(text)
	c, ok := talk.Triple(parts, text)
	if !ok || !c.Facts[2].Value.IsInt64() {
		return buckets.Answer{}, fmt.Errorf(
			"%.40q is neither `impossible` nor actions, bucket and litres in the other, as in `4 one 5`", text)
	}
	return buckets.Answer{
		Possible: true, Actions: buckets.CountOf(c.Facts[0].Value),
		Bucket: buckets.Bucket(c.Facts[1].Value.Int64() - 1), Other: c.Facts[2].Value.Int64(),
	}, nil
}
