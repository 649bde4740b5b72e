package numberley

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

type function struct {
	*session.Function
	seed uint64
}

// Guess implements numberley.Guesser.
func (f function) Guess(ctx context.Context, p numberley.Position) (numberley.Code, error) {
	turns := lists.Map(p.History, func(t numberley.Turn) []any {
		return []any{t.Guess.String(), t.Reply.Common, t.Reply.Placed}
	})
	seed := fmt.Sprintf("%d%s\n", f.seed, strings.TrimSpace("guess "+p.History.String()))
	r, err := f.Call(ctx, session.Call{Arguments: []any{turns}, Seed: seed, Output: 60 << 20})
	if err != nil {
		return 0, withCandidates(ctx, err, p)
	}
	text := fmt.Sprint(r.Value)
	switch value := r.Value.(type) {
	case json.Number:
		text = fmt.Sprintf("%0*s", p.Rules.Length, text)
	case []any:
		text = strings.Join(lists.Map(value, func(digit any) string {
			if n, err := strconv.ParseInt(fmt.Sprint(digit), 10, 64); err == nil {
				return strconv.FormatInt(n, 16)
			}
			return fmt.Sprint(digit)
		}), "")
	}
	code, err := numberley.ParseCode(strings.TrimSpace(text))
	if err != nil {
		return 0, harness.Faultf(results.Protocol, "it returns %.60s, which is no code", session.Show(r.Value))
	}
	return code, nil
}
