package session

import (
	"strings"
	"testing"
)

func FuzzLines(f *testing.F) {
	for _, seed := range []string{"4 one 5\n", "# a\r\n\r\n IMPOSSIBLE \n", "AB AC BC", "\xff\n1234"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, output string) {
		b := &connection{session: new(Session)}
		b.session.pending.WriteString(output + "\nthe end\n")
		if line, err := (botProtocol{}).readAnswer(t.Context(), b, 100); err != nil || line == "" || line[0] == '#' || strings.Contains(line, "\n") {
			t.Errorf("%q was taken for an answer: %v", line, err)
		}
	})
}
