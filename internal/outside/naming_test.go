package outside

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestThirtySolversGetThirtyNames(t *testing.T) {
	var strategies []Spec
	for i := range 30 {
		strategies = append(strategies, Spec{Kind: Bot, Words: []string{"python3", "-u", fmt.Sprintf("class/student %d/src/solver.py", i)}})
	}
	for _, command := range []string{"python3 entropy.py", "./mine", "node bot.js fast", "node bot.js slow"} {
		strategies = append(strategies, Spec{Kind: Bot, Words: strings.Fields(command)})
	}
	if err := Name(strategies, []string{"entropy"}); err != nil {
		t.Fatal(err)
	}
	got := Names(strategies[29:])
	if want := []string{"student_29-src-solver", "entropy-bot", "mine", "bot.js-fast", "bot.js-slow"}; !slices.Equal(got, want) {
		t.Errorf("names %q, want %q", got, want)
	}
}
