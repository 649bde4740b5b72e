package process

import (
	"bufio"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/outside"
)

func FuzzLines(f *testing.F) {
	for _, seed := range []string{"4 one 5\n", "# a\r\n\r\n IMPOSSIBLE \n", "AB AC BC", "\xff\n1234"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, output string) {
		b := NewBot(outside.Strategy{}, "")
		b.reader = bufio.NewReaderSize(strings.NewReader(output), 16)
		if line, err := b.readLine(100); err == nil && (line == "" || line[0] == '#' || strings.Contains(line, "\n")) {
			t.Errorf("%q was taken for an answer", line)
		}
	})
}
