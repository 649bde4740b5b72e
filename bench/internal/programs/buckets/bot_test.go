package buckets

import (
	"testing"
)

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
