package numberley

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A playerWording applies a dialogue: it finds guesses in a player's output, and spells replies.
type playerWording struct {
	symbols []rune // for the digits from lowest on
	lowest  int
	length  int
	pattern *regexp.Regexp
	replies map[numberley.Reply]string
}

var marksWord = lazy.Regexp(`\{marks:([^{}]{2,3})\}`)

func newWording(d outside.Dialogue, rules numberley.Rules) (*playerWording, error) {
	// Digits that the rules lack are read too, so that the referee can say what is wrong.
	w := &playerWording{symbols: []rune("0123456789abcdef"[:max(rules.High+1, 10)]), length: rules.Length, replies: map[numberley.Reply]string{}}
	if d.Symbols != "" {
		w.symbols, w.lowest = []rune(d.Symbols), rules.Low
		if want := rules.High - rules.Low + 1; len(w.symbols) != want || len(slices.Compact(slices.Sorted(slices.Values(w.symbols)))) != want {
			return nil, fmt.Errorf("--symbols %.40q must have %d different characters, one for each of the digits %s", d.Symbols, want, rules.Digits())
		}
	}
	var err error
	if w.pattern, err = regexp.Compile(strings.ReplaceAll(cmp.Or(d.GuessPattern, "{code}"), "{code}", w.codePattern())); err != nil {
		return nil, fmt.Errorf("--guess-pattern: %w", err)
	}
	for _, reply := range rules.Replies() {
		placed, misplaced := reply.Placed, reply.Common-reply.Placed
		values := outside.Values{"placed": strconv.Itoa(placed), "misplaced": strconv.Itoa(misplaced), "common": strconv.Itoa(reply.Common), "marks:+-": ""}
		template := marksWord().ReplaceAllStringFunc(d.Reply, func(word string) string {
			marks := append(strings.Split(marksWord().FindStringSubmatch(word)[1], ""), "")
			return strings.Repeat(marks[0], placed) + strings.Repeat(marks[1], misplaced) + strings.Repeat(marks[2], rules.Length-reply.Common)
		})
		if err := values.Check("reply", &template); err != nil {
			return nil, err
		}
		w.replies[reply] = values.Line(template)
	}
	return w, nil
}

// codePattern matches a word that is shaped like a code, or its symbols with spaces,
// commas and quotes between them.
func (w *playerWording) codePattern() string {
	symbol := "[" + strings.ReplaceAll(regexp.QuoteMeta(string(w.symbols)), "-", `\-`) + "]"
	if slices.Contains(w.symbols, 'a') && w.symbols[0] == '0' {
		symbol = "(?i:" + symbol + ")"
	}
	edge := ""
	if regexp.MustCompile(`^\w+$`).MatchString(string(w.symbols)) {
		edge = `\b`
	}
	return fmt.Sprintf(`(?:%[1]s(?:%[2]s{%[3]d}|%[2]s(?:[ \t,'"]+%[2]s){%[4]d})%[1]s)`, edge, symbol, w.length, w.length-1)
}

// A mention is a code in a player's output, and where it starts.
type mention struct {
	code numberley.Code
	at   int
}

// mostMentions is how many codes in one turn's output are looked at.
const mostMentions = 64

// mentions returns the codes that the pattern finds. Where it has groups they hold the
// code, and a match without any of them is text to pass over.
func (w *playerWording) mentions(text string) (found []mention) {
	for _, match := range w.pattern.FindAllStringSubmatchIndex(text, mostMentions) {
		spelt := ""
		for i := min(2, len(match)-2); i < len(match); i += 2 {
			if match[i] >= 0 && !inFraction(text, match[i], match[i+1]) {
				spelt += text[match[i]:match[i+1]]
			}
		}
		if code := w.read(spelt); code.Len() == w.length {
			found = append(found, mention{code, match[0]})
		}
	}
	return found
}

// inFraction reports whether some text is a part of a number such as 0.1234.
func inFraction(text string, from, to int) bool {
	digit := func(i int) bool { return i >= 0 && i < len(text) && '0' <= text[i] && text[i] <= '9' }
	return digit(from-2) && text[from-1] == '.' || digit(to+1) && text[to] == '.'
}

// read returns the code that the symbols in some text spell, or 0 if there are too many.
func (w *playerWording) read(text string) numberley.Code {
	var digits []int
	for _, r := range text {
		if w.symbols[0] == '0' && 'A' <= r && r <= 'F' && !slices.Contains(w.symbols, r) {
			r += 'a' - 'A'
		}
		if i := slices.Index(w.symbols, r); i >= 0 {
			digits = append(digits, w.lowest+i)
		}
	}
	if len(digits) > numberley.MaxLength {
		return 0
	}
	return numberley.NewCode(digits...)
}

// guessIn returns the first code in some output that has not been guessed yet, since many
// players echo their last guess. If there is none, it returns any code, or 0, and false.
func (w *playerWording) guessIn(text string, history numberley.History) (guess numberley.Code, fresh bool) {
	for _, m := range w.mentions(text) {
		if !slices.ContainsFunc(history, func(turn numberley.Turn) bool { return turn.Guess == m.code }) {
			return m.code, true
		}
		guess = m.code
	}
	return guess, false
}
