package trees

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
)

// Knuth and Irving's notation, in which white space is free:
//
//	file       = node {name "=" play}
//	node       = count [name | play]
//	play       = "(" guess ["*" | "x" | ":" rows] ")"
//	rows       = row {";" row}        for 0, 1, … placed
//	row        = node {"," node}      for the most misplaced, down to none

var knuthStart = lazy.Regexp(`(?m)^\s*\d+\s*(\(\s*[0-9a-fA-F][0-9a-fA-F\s]*[:*x)]|[A-Z]\s+[A-Z]\s*=)`)

type knuthParser struct {
	text  string
	at    int
	line  int
	named []*Node  // the nodes that stand for a definition
	names []string // and its name
	plays map[string]*Node
	small [3]Node // the bare 0, 1 and 2, which are most of a file
}

func readKnuth(text string) (*Node, error) {
	p := &knuthParser{text: text, plays: map[string]*Node{}}
	if start := knuthStart().FindStringIndex(text[:min(len(text), 4096)]); start != nil {
		p.at = start[0] // after any title
	}
	p.line = 1 + strings.Count(text[:p.at], "\n")
	root, err := p.node()
	for err == nil && p.peek() != 0 {
		if !p.take(".,;") {
			err = p.definition()
		}
	}
	if err != nil {
		return nil, err
	}
	for i, n := range p.named {
		play := p.plays[p.names[i]]
		if play == nil {
			return nil, errorAt(n.Line, "%.20s is not defined", p.names[i])
		}
		n.Line = play.Line
		n.Guess = play.Guess
		n.Branches = play.Branches
		n.Implied = play.Implied
	}
	return root, nil
}

// peek skips white space and comments, and returns the next byte, or 0 at the end.
func (p *knuthParser) peek() byte {
	for comment := false; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '\n':
			p.line, comment = p.line+1, false
		case c == '#':
			comment = true
		case !comment && c != ' ' && c != '\t' && c != '\f':
			return c
		}
	}
	return 0
}

// take moves past the next byte if it is one of some.
func (p *knuthParser) take(choices string) bool {
	if c := p.peek(); c == 0 || strings.IndexByte(choices, c) < 0 {
		return false
	}
	p.at++
	return true
}

// word moves past the next bytes that pass a test, and returns them.
func (p *knuthParser) word(belongs func(rune) bool) string {
	p.peek()
	from := p.at
	for p.at < len(p.text) && p.text[p.at] < unicode.MaxASCII && belongs(rune(p.text[p.at])) {
		p.at++
	}
	return p.text[from:p.at]
}

func (p *knuthParser) expected(what string) error {
	if p.peek() == 0 {
		return errorAt(p.line, "it ends where %s should follow", what)
	}
	found, _, _ := strings.Cut(p.text[p.at:], "\n")
	return errorAt(p.line, "%s should stand before %.20q", what, found)
}

func (p *knuthParser) definition() error {
	name := p.word(unicode.IsLetter)
	switch {
	case name == "" || !p.take("="):
		return p.expected("a definition such as A = (…)")
	case p.plays[name] != nil:
		return errorAt(p.line, "%.20s is defined twice", name)
	}
	p.plays[name] = &Node{Line: p.line}
	return p.play(p.plays[name])
}

func (p *knuthParser) node() (*Node, error) {
	count, err := strconv.Atoi(p.word(unicode.IsDigit))
	if err != nil {
		return nil, p.expected("a count of candidates")
	}
	if c := p.peek(); count < len(p.small) && strings.IndexByte(",;)", c) >= 0 {
		p.small[count] = Node{Counted: true, Count: count}
		return &p.small[count], nil
	}
	n := &Node{Line: p.line, Counted: true, Count: count}
	if p.peek() == '(' {
		return n, p.play(n)
	}
	if name := p.word(unicode.IsLetter); name != "" {
		p.named, p.names = append(p.named, n), append(p.names, name)
	}
	return n, nil
}

func (p *knuthParser) play(n *Node) error {
	if !p.take("(") {
		return p.expected(`"("`)
	}
	isSymbol := func(r rune) bool { return unicode.Is(unicode.ASCII_Hex_Digit, r) }
	for part := p.word(isSymbol); part != "" && len(n.Guess) < 20; part = p.word(isSymbol) {
		n.Guess += part
	}
	switch {
	case n.Guess == "" || len(n.Guess) >= 20:
		return p.expected("a guess")
	case p.take(":"):
		if err := p.rows(n); err != nil {
			return err
		}
	case p.take("xX"):
		n.Implied = 2
	default:
		p.take("*") // the guess cannot win, which the referee will see for itself
		n.Implied = 1
	}
	if !p.take(")") {
		return p.expected(`")"`)
	}
	return nil
}

func (p *knuthParser) rows(n *Node) error {
	length := len(n.Guess)
	for placed := range length + 1 {
		if placed > 0 && !p.take(";") {
			return p.expected(fmt.Sprintf(`";" and the row for %d placed`, placed))
		}
		var row []*Node
		for len(row) == 0 || len(row) <= length && p.take(",") {
			entry, err := p.node()
			if err != nil {
				return err
			}
			row = append(row, entry)
		}
		// All in place but one that is misplaced cannot happen, so its entry may be left out.
		if want := length - placed + 1; len(row) != want && (placed != length-1 || len(row) != 1) {
			return errorAt(p.line, "the row for %d placed after %s has %d entries, and needs %d",
				placed, n.Guess, len(row), want)
		}
		for i, entry := range row {
			n.Branches = append(n.Branches, Branch{
				Node:      entry,
				Known:     true,
				Placed:    uint8(placed),
				Misplaced: uint8(len(row) - 1 - i),
			})
		}
	}
	return nil
}
