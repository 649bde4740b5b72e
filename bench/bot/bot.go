// Package bot makes a strategy of an outside program, in any language.
//
// One process serves a whole workload. The lab writes a question on a line of its
// standard input, and it answers with a line; docs/writing-a-strategy.md gives the
// protocol. Its answers go to the same referees as any other strategy's.
package bot

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// DefaultTimeout lets a plain Python entropy bot work out its opening.
const DefaultTimeout = 2 * time.Minute

// A Bot is a program and how to run it.
type Bot struct {
	Name    string
	Command []string      // the program and its arguments; no shell is involved
	Timeout time.Duration // for one answer; 0 means DefaultTimeout
	Log     io.Writer     // if set, it gets every line of the exchange

	// Waiting, if set, is told when an answer is slow to come.
	Waiting func(message string)
}

// Guesser returns the bot as a strategy for Numberley.
func (b Bot) Guesser() guessers.Strategy {
	return guessers.Strategy{Name: b.Name, Description: "a bot", Seeded: true, New: func(s guessers.Setup) numberley.Guesser {
		return guesser{newProcess(b, rulesLine(s))}
	}}
}

func rulesLine(s guessers.Setup) string {
	r, yes := s.Rules, map[bool]string{false: "no", true: "yes"}
	return fmt.Sprintf("rules length=%d digits=%s repeats=%s leading-zero=%s guesses=%s seed=%d",
		r.Length, "0123456789abcdef"[r.Low:r.High+1], yes[r.Repeats], yes[r.LeadingZero], r.Guesses, s.Seed)
}

type guesser struct{ *process }

// Guess implements numberley.Guesser.
func (g guesser) Guess(ctx context.Context, p numberley.Position) (numberley.Code, error) {
	answer, err := g.ask(ctx, strings.TrimSpace("guess "+p.History.String()), shortAnswer)
	if err != nil && len(p.History) > 0 && ctx.Err() == nil {
		// The commonest crash is a list of candidates that has run empty.
		return 0, fmt.Errorf("%w\n%s still fit, such as %s; a reply is common-placed, not bulls and cows", err, words.Count(len(p.Candidates), "secret"), p.Candidates[0])
	}
	if err != nil {
		return 0, err
	}
	code, err := numberley.ParseCode(answer)
	return code, nonsense(err)
}

// Hanoi returns the bot as a strategy for the Tower of Hanoi.
func (b Bot) Hanoi() hanoi.Strategy {
	return hanoi.Strategy{
		Name: b.Name, Description: "a bot", Suits: hanoi.AnyKind,
		New: func() hanoi.Solver { return hanoiSolver{newProcess(b, "")} },
		// The moves come as one line, which must fit in memory.
		Limit: 1 << 24, Estimate: func(p hanoi.Problem) float64 { return math.Exp2(float64(p.Disks()) / float64(p.Pegs-2)) },
	}
}

type hanoiSolver struct{ *process }

// Solve implements hanoi.Solver.
func (s hanoiSolver) Solve(ctx context.Context, p hanoi.Problem, out *hanoi.Stream) error {
	if p.From == p.To {
		return nil
	}
	longest := 16<<20 + 48<<min(p.Disks(), 22) // room for many times the least moves
	answer, err := s.ask(ctx, fmt.Sprintf("hanoi %d %d %s %s", p.Disks(), p.Pegs, p.From, p.To), longest)
	if err != nil {
		return err
	}
	for word := range strings.FieldsSeq(answer) {
		move, err := hanoi.ParseMove(word)
		if err != nil {
			return nonsense(err)
		}
		out.Put(move)
	}
	return nil
}

// Buckets returns the bot as a strategy for the two buckets.
func (b Bot) Buckets() buckets.Strategy {
	return buckets.Strategy{Name: b.Name, Description: "a bot", New: func() buckets.Solver { return bucketSolver{newProcess(b, "")} }}
}

type bucketSolver struct{ *process }

// Solve implements buckets.Solver.
func (s bucketSolver) Solve(ctx context.Context, p buckets.Problem) (buckets.Answer, error) {
	text, err := s.ask(ctx, "buckets "+p.String(), shortAnswer)
	if err != nil {
		return buckets.Answer{}, err
	}
	answer, err := parseBucketAnswer(text)
	return answer, nonsense(err)
}

func parseBucketAnswer(text string) (buckets.Answer, error) {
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
