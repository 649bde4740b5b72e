package buckets

import (
	"context"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/process"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// Bot returns the strategy that asks a bot.
func Bot(b outside.Strategy) buckets.Strategy {
	return buckets.Strategy{Name: b.Name, Description: "a bot", New: func() buckets.Solver { return botSolver{process.NewBot(b, "")} }}
}

type botSolver struct{ *process.Bot }

// Solve implements buckets.Solver.
func (s botSolver) Solve(ctx context.Context, p buckets.Problem) (buckets.Answer, error) {
	text, err := s.Ask(ctx, "buckets "+p.String(), process.ShortAnswer)
	if err != nil {
		return buckets.Answer{}, err
	}
	answer, err := parseAnswer(text)
	return answer, process.Unreadable(err)
}

func parseAnswer(text string) (buckets.Answer, error) {
	fields := strings.Fields(text)
	if len(fields) == 1 && strings.EqualFold(fields[0], "impossible") {
		return buckets.Answer{}, nil
	}
	if len(fields) == 3 && len(fields[0]) < 39 {
		actions, ok := new(big.Int).SetString(fields[0], 10)
		bucket, bucketErr := buckets.ParseBucket(fields[1])
		other, otherErr := strconv.ParseInt(fields[2], 10, 64)
		if ok && actions.Sign() >= 0 && bucketErr == nil && otherErr == nil {
			return buckets.Answer{Possible: true, Actions: buckets.CountOf(actions), Bucket: bucket, Other: other}, nil
		}
	}
	return buckets.Answer{}, fmt.Errorf("%.40q is neither `impossible` nor actions, bucket and litres in the other, as in `4 one 5`", text)
}
