package outside

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Dialogue says what a player is told and how its output is read. What is left out is
// for the lab to find.
type Dialogue struct {
	Intro        *string // a template; nil is not the same as an empty line
	Reply        string  // a template
	GuessPattern string
	Symbols      string
	PegNames     string

	// Arguments are added to the command, or passed to a function. Like all that follows they have no flag: the
	// lab finds them out each time.
	Arguments []string
	// Reading is how the puzzle has chosen to read the program.
	Reading any

	// Typed puts the input on the terminal too. A C program flushes a prompt that lacks a
	// newline only then. It is not the rule, because Python then prompts on standard error.
	Typed bool

	// Paced sends a line only when the player waits for it. One that makes a new reader for each line needs that.
	Paced bool

	// Polls says that the player waits for its input in a way that cannot be seen.
	Polls bool
	// Stalled, if not nil, is the time-out of a player that never came to its opening.
	Stalled error
	// Advice is added to the failure of a program that the lab may have misunderstood, which then needs review.
	Advice string
}

// Flags returns the command-line flags that ask for the dialogue.
func (d Dialogue) Flags() (flags []string) {
	if d.Intro != nil {
		flags = append(flags, "--intro", *d.Intro)
	}
	for _, flag := range [][]string{{"--reply", d.Reply}, {"--guess-pattern", d.GuessPattern}, {"--symbols", d.Symbols}, {"--peg-names", d.PegNames}} {
		if flag[1] != "" {
			flags = append(flags, flag...)
		}
	}
	return flags
}

// ParseDialogue reads what Flags has returned, as a results file has it on one line.
func ParseDialogue(line string) (d Dialogue, err error) {
	arguments, err := shellquote.Split(line)
	fields := map[string]*string{"--reply": &d.Reply, "--guess-pattern": &d.GuessPattern, "--symbols": &d.Symbols, "--peg-names": &d.PegNames}
	for pair := range slices.Chunk(arguments, 2) {
		switch {
		case len(pair) == 2 && pair[0] == "--intro":
			d.Intro = &pair[1]
		case len(pair) == 2 && fields[pair[0]] != nil:
			*fields[pair[0]] = pair[1]
		default:
			return d, fmt.Errorf("%q is no flag of a dialogue with its value", strings.Join(pair, " "))
		}
	}
	return d, err
}

// Values are what the words of a template stand for.
type Values map[string]string

var templateWord = lazy.Regexp(`\{[^{}\s]*\}`)

// Fill replaces the words that it knows, and leaves all other braces as they are.
func (v Values) Fill(template string) string {
	if !strings.Contains(template, "{") {
		return template
	}
	return templateWord().ReplaceAllStringFunc(template, func(word string) string {
		if value, ok := v[word[1:len(word)-1]]; ok {
			return value
		}
		return word
	})
}

// Line is Fill for what a player reads: it turns \n into a newline, and ends with one.
func (v Values) Line(template string) string {
	return strings.ReplaceAll(v.Fill(template), `\n`, "\n") + "\n"
}

// Check returns an error if the template of a flag has a word that is not among the values.
func (v Values) Check(flag string, template *string) error {
	if template == nil {
		return nil
	}
	for _, word := range templateWord().FindAllString(*template, -1) {
		if _, ok := v[word[1:len(word)-1]]; !ok && len(word) > 2 {
			return fmt.Errorf("--%s: %w", flag, words.Unknown("word", word[1:len(word)-1], slices.Sorted(maps.Keys(v))))
		}
	}
	return nil
}
