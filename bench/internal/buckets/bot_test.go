package buckets

import (
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/internal/buckets/talk"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

func parseAnswer(line string) (buckets.Answer, error) {
	claim, err := talk.ParseLine(line)
	return answerOf(claim, buckets.Problem{}, solution{}), err
}

func FuzzAnswers(f *testing.F) {
	for _, seed := range []string{"4 one 5", "IMPOSSIBLE", "36893488147419103218 2 0", "-1 one 0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if answer, err := parseAnswer(line); err == nil {
			if again, err := parseAnswer(answer.String()); err != nil || again != answer {
				t.Errorf("%q was read as %v, and that as %v", line, answer, again)
			}
		}
	})
}
