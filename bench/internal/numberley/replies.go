package numberley

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A tally is a reply as a file spells it, taken apart: a count for each of its symbols.
// "2A1B" has two of A and one of B, and "XXO-" two of X, one of O and one of "-". Bare
// numbers count as "first" and "second".
type tally map[string]int

var (
	twoNumbers   = lazy.Regexp(`^\W*(?:(\d)?(\d)|(\d\d?)\W+(\d\d?))\W*$`)
	countedWords = lazy.Regexp(`^\W*(?:(?:\d\d?\W*\pL+\W*){1,2}|(?:\pL+\W*\d\d?\W*){1,2})$`)
	numberOrWord = lazy.Regexp(`\d+|\pL+`)
)

// winning stands for a reply that is spelt as a word for winning.
const winning = "win"

func tallyOf(spelt string) (tally, error) {
	t, text := tally{}, strings.ToUpper(strings.TrimSpace(spelt))
	number := func(digits string) int { n, _ := strconv.Atoi(digits); return n }
	switch m := twoNumbers().FindStringSubmatch(text); {
	case m != nil:
		t["first"], t["second"] = number(m[1]+m[3]), number(m[2]+m[4])
	case countedWords().MatchString(text):
		for pair := range slices.Chunk(numberOrWord().FindAllString(text, -1), 2) {
			slices.Sort(pair) // the number first; its word may be plural
			t[pair[1][:1]+strings.TrimSuffix(pair[1][1:], "S")] += number(pair[0])
		}
	case slices.Contains([]string{"WIN", "WON", "CORRECT", "SOLVED"}, text):
		t[winning] = 1
	case text == "NONE":
	case strings.ContainsAny(text, "0123456789") || len(text) > 4*numberley.MaxLength:
		return nil, fmt.Errorf("%.30q is not a reply: write it as in 2A1B, 2,1 or XXO-", spelt)
	default:
		for _, mark := range strings.ReplaceAll(text, " ", "") {
			t[string(mark)]++
		}
	}
	return t, nil
}

// A replyMeaning says what the symbols of replies mean.
type replyMeaning struct {
	placed, other string
	common        bool // the other counts all digits in common, not only the misplaced
}

// maxSymbols is more than any spelling of replies needs.
const maxSymbols = 4

// readingsOf returns every way to read some replies, the likeliest first.
func readingsOf(tallies map[string]tally) ([]replyMeaning, error) {
	used := map[string]bool{}
	for _, t := range tallies {
		for symbol := range t {
			used[symbol] = true
		}
	}
	delete(used, winning)
	symbols := slices.Sorted(maps.Keys(used))
	if len(symbols) > maxSymbols {
		return nil, fmt.Errorf("its replies are not all spelt in one way: they use %.60q", symbols)
	}
	var readings []replyMeaning
	symbols = append(symbols, "") // a small game may have no use for one of the two
	for _, common := range []bool{false, true} {
		for _, placed := range symbols {
			for _, other := range symbols {
				if placed != other || len(symbols) == 1 {
					readings = append(readings, replyMeaning{placed, other, common})
				}
			}
		}
	}
	return readings, nil
}

func (r replyMeaning) reply(t tally, rules numberley.Rules) numberley.Reply {
	switch {
	case t[winning] > 0:
		return rules.Win()
	case r.common:
		return numberley.Reply{Common: t[r.other], Placed: t[r.placed]}
	}
	return numberley.Reply{Common: t[r.placed] + t[r.other], Placed: t[r.placed]}
}

// String says how replies are read, for a message.
func (r replyMeaning) String() string {
	other := "misplaced"
	if r.common {
		other = "common"
	}
	switch r.placed {
	case "first":
		return "placed, then " + other
	case "second":
		return other + ", then placed"
	}
	return fmt.Sprintf("%q for placed and %q for %s", r.placed, r.other, other)
}
