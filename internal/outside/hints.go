package outside

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// Hints say what a program is told and how its output is read. What is left out is for the lab to find.
type Hints struct {
	Intro        *string // a template; nil is not the same as an empty line
	Reply        string  // a template
	GuessPattern string
	Symbols      string
	PegNames     string

	// FirstBucket is the one that a program fills first if it cannot be told. It has no flag.
	FirstBucket string
}

// A textHint is a hint that is "" if it is left out, with its flag.
type textHint struct {
	flag string
	text *string
}

func (h *Hints) texts() []textHint {
	return []textHint{
		{"--reply", &h.Reply},
		{"--guess-pattern", &h.GuessPattern},
		{"--symbols", &h.Symbols},
		{"--peg-names", &h.PegNames},
	}
}

// Flags returns the command-line flags that give the hints.
func (h Hints) Flags() (flags []string) {
	if h.Intro != nil {
		flags = append(flags, "--intro", *h.Intro)
	}
	for _, hint := range h.texts() {
		if *hint.text != "" {
			flags = append(flags, hint.flag, *hint.text)
		}
	}
	return flags
}

// ParseHints reads what Flags has returned, as a results file has it on one line.
func ParseHints(line string) (h Hints, err error) {
	arguments, err := shellquote.Split(line)
	texts := h.texts()
	for pair := range slices.Chunk(arguments, 2) {
		at := slices.IndexFunc(texts, func(hint textHint) bool { return hint.flag == pair[0] })
		switch {
		case len(pair) == 2 && pair[0] == "--intro":
			h.Intro = &pair[1]
		case len(pair) == 2 && at >= 0:
			*texts[at].text = pair[1]
		default:
			return h, fmt.Errorf("%q is no flag of a dialogue with its value", strings.Join(pair, " "))
		}
	}
	return h, err
}
