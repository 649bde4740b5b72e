// Package talk has what is said to a Numberley program, and the reader of what it says.
// It knows neither the secret nor the referee.
package talk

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

// A Wording applies a dialogue: it finds guesses in a player's output, and spells replies.
type Wording struct {
	symbols []rune // for the digits from lowest on
	lowest  int
	length  int
	pattern *regexp.Regexp
	replies map[numberley.Reply]string
}

var marksWord = lazy.Regexp(`\{marks:([^{}]{2,3})\}`)

// NewWording returns an error if the dialogue does not fit the rules.
func NewWording(d outside.Dialogue, rules numberley.Rules) (*Wording, error) {
	// Digits that the rules lack are read too, so that the referee can say what is wrong.
	w := &Wording{length: rules.Length, replies: map[numberley.Reply]string{}}
	w.symbols = []rune(digits[:max(rules.High+1, 10)])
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
func (w *Wording) codePattern() string {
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
func (w *Wording) mentions(text string) (found []mention) {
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
func (w *Wording) read(text string) numberley.Code {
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

// GuessIn returns the first code in some output that has not been guessed yet, since many
// players echo their last guess. If there is none, it returns any code, or 0, and false.
func (w *Wording) GuessIn(text string, history numberley.History) (guess numberley.Code, fresh bool) {
	for _, m := range w.mentions(text) {
		if !slices.ContainsFunc(history, func(turn numberley.Turn) bool { return turn.Guess == m.code }) {
			return m.code, true
		}
		guess = m.code
	}
	return guess, false
}

// Codes returns how many codes some output mentions.
func (w *Wording) Codes(text string) int { return len(w.mentions(text)) }

// Reply returns what a player is sent for a reply.
func (w *Wording) Reply(r numberley.Reply) string { return w.replies[r] }

// PatternsFor returns the guess patterns that are worth trying, given all that a player
// prints before the first reply. If that has several codes, the guess may be any of them.
func (w *Wording) PatternsFor(opening string) []string {
	patterns, found := []string{""}, w.mentions(opening)
	const last = "(?s).*({code})" // later turns may print a count before the guess, even if the first does not
	if len(found) < 2 {
		return append(patterns, last)
	}
	// A banner is printed once, so it is known by the text before the last code in it.
	for _, m := range slices.Backward(found[max(len(found)-4, 0) : len(found)-1]) {
		line := []rune(opening[strings.LastIndex(opening[:m.at], "\n")+1 : m.at])
		if before := string(line[max(len(line)-16, 0):]); strings.TrimSpace(before) != "" {
			patterns = append(patterns, "(?s)^.*"+regexp.MustCompile(`\d+`).ReplaceAllString(regexp.QuoteMeta(before), `\d+`)+"{code}|({code})")
		}
	}
	return append(patterns, last)
}
