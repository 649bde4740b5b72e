package session

import (
	"fmt"
	"slices"
	"strings"
)

// A transcript is what the lab and a player said in one game.
type transcript []passage

type passage struct {
	direction string // "> " to the player, "< " from it
	text      string
}

// hasOutput reports whether the player has printed anything.
func (t transcript) hasOutput() bool {
	return slices.ContainsFunc(t, func(p passage) bool { return p.direction == "< " && p.text != "" })
}

func (t transcript) lines() (lines []string) {
	for _, s := range t {
		for line := range strings.Lines(s.text) {
			line = strings.TrimRight(line, " \r\n")
			if line != "" || s.direction == "> " {
				lines = append(lines, s.direction+line)
			}
		}
	}
	return lines
}

// String returns the transcript as a part of a failure's message, without the middle of a long one.
func (t transcript) String() string {
	const kept = 12 // lines at each end
	lines := t.lines()
	if len(lines) == 0 {
		return "\nit printed nothing"
	}
	if left := len(lines) - 2*kept; left > 1 {
		lines = slices.Concat(lines[:kept], []string{fmt.Sprintf("… %d more lines …", left)}, lines[kept+left:])
	}
	return indented("the exchange (< from the player, > to it)", lines)
}

// log returns the lines for --bot-log.
func (t transcript) log(name string) (text []byte) {
	for _, line := range t.lines() {
		text = fmt.Appendf(text, "%s %s\n", name, line)
	}
	return text
}
