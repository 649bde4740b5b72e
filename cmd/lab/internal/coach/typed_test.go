package coach

import (
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// small is a game of three different digits from 0 to 4, with no leading 0. It has 48 secrets.
func small() bench.Numberley { return bench.Numberley{Rules: numberley.Rules{Length: 3, High: 4}} }

// wantInOrder checks that a text has some parts, one after the other. Where its lines break does not matter.
func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := strings.Join(strings.Fields(text), " ")
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Errorf("%q is missing or out of order in:\n%s", part, text)
			return
		}
	}
}

func TestATurnMayBeTypedInManyWays(t *testing.T) {
	for _, text := range []string{"123:2-1", "123=2-1", "123 2-1", "1 2 3 2 1", " 123 : 1A1B "} {
		history, err := ParseHistory([]string{text}, small())
		if err != nil || len(history) != 1 || history[0].Guess.String() != "123" ||
			history[0].Reply != (numberley.Reply{Common: 2, Placed: 1}) {
			t.Errorf("%q: %v, %v", text, history, err)
		}
	}
}

func TestAWrongTurnIsExplained(t *testing.T) {
	for turns, want := range map[string]string{
		"123":             "it has no reply: write GUESS:REPLY, as in 1234:1-0",
		"012:1-0":         "(--leading-zero allows it)",
		"112:1-0":         "(--repeats allows it)",
		"1234:1-0":        "(--length changes that)",
		"123:1-2":         "type it as 1A2B, which is 3-1 here",
		"123:4-4":         "type them like 1A2B",
		"123:2A1B":        "the reply 2A1B cannot be",
		"123:3-3 124:2-2": `"124:2-2" comes after the game was won`,
	} {
		if _, err := ParseHistory(strings.Fields(turns), small()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", turns, err, want)
		}
	}
}

func TestNoFlagIsSuggestedThatWouldNotHelp(t *testing.T) {
	for _, text := range []string{"129", "xyz"} {
		_, err := ParseSecret(text, small().Rules)
		if err == nil || !strings.HasPrefix(err.Error(), "the secret ") || strings.Contains(err.Error(), "--") {
			t.Errorf("%s: %v", text, err)
		}
	}
}
