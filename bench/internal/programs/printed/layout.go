package printed

import (
	"slices"
	"strings"
)

// This file finds what stands around and between the steps of an answer.

// Prompt returns what some outputs all begin with, up to the place where the answer seems to begin. That is where
// the rest of a line first has the shape of a later line, or else after the last colon or question mark.
func Prompt(outputs []string) (prompt string) {
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(output string) bool { return output == "" })
	if len(outputs) == 0 {
		return ""
	}
	common := outputs[0][:min(len(outputs[0]), 2000)]
	for _, output := range outputs {
		for !strings.HasPrefix(output, common) {
			common = common[:len(common)-1]
		}
	}
	later := map[string]bool{}
	for _, output := range outputs {
		_, rest, _ := strings.Cut(output[len(common):], "\n")
		for _, line := range Lines(rest, "") {
			later[line.Shape(nil)] = true
		}
	}
	for at := 1; at <= len(common); at++ {
		endsPrompt := slices.ContainsFunc(strings.Fields(": ? > = ： ？"), func(sign string) bool {
			return strings.HasSuffix(common[:at], sign)
		}) && !slices.ContainsFunc([]string{"->", "=>"}, func(arrow string) bool {
			return strings.Contains(outputs[0][max(at-2, 0):min(at+1, len(outputs[0]))], arrow)
		})
		if !endsPrompt && common[at-1] != ' ' && common[at-1] != '\n' {
			continue
		}
		beginsAnswerHere := func(output string) bool {
			rest, _, _ := strings.Cut(output[at:], "\n")
			return later[Split(rest).Shape(nil)]
		}
		if slices.ContainsFunc(outputs, beginsAnswerHere) {
			return common[:at]
		}
		if endsPrompt {
			prompt = common[:at]
		}
	}
	return prompt
}

// Stray returns a line that stands between two steps although the other steps have none like it. What goes with
// every step, such as a heading or a picture, is no part of an answer. The steps are places among the lines, and
// the function says which other lines count.
func Stray(lines []Line, steps []int, counts func(Line) bool) (stray Line, found bool) {
	var gaps [][]Line
	for i := 1; i < len(steps); i++ {
		gaps = append(gaps, slices.DeleteFunc(slices.Clone(lines[steps[i-1]+1:steps[i]]),
			func(l Line) bool { return !counts(l) }))
	}
	if len(gaps) == 0 {
		return Line{}, false
	}
	byLength := func(a, b []Line) int { return len(a) - len(b) }
	usual := slices.MinFunc(gaps, byLength)
	longest := slices.MaxFunc(gaps, byLength)
	if len(usual) == len(longest) {
		return Line{}, false
	}
	at := slices.IndexFunc(longest, func(l Line) bool {
		return !slices.ContainsFunc(usual, func(u Line) bool { return u.Shape(nil) == l.Shape(nil) })
	})
	return longest[max(at, 0)], true
}

// HasWords reports whether a line has more than numbers.
func (l Line) HasWords() bool {
	return slices.ContainsFunc(l.Tokens, func(t Token) bool { return !t.IsNumber() })
}

// A Doubt is a reason for a person to look at a verdict.
type Doubt struct {
	Why  string
	Line string // in question, quoted; it may be ""
}

// String returns the doubt as a sentence without its full stop.
func (d Doubt) String() string {
	if d.Line == "" {
		return d.Why
	}
	return d.Why + ": " + d.Line
}
