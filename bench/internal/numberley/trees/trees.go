// Package trees reads the forms in which people publish strategies. Each form has a small
// reader that yields the same nodes. It knows nothing of the rules: what the replies mean,
// and whether the nodes make a strategy, is for the caller to find out.
package trees

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
)

// The limits on a file.
const (
	MaxBytes = 64 << 20
	MaxDepth = 1000 // guesses
)

// A Node is a position, as a file has it. Several branches may share one.
type Node struct {
	Line     int
	Guess    string // "" if the file leaves it to the reader
	Branches []Branch

	// Knuth's notation counts the candidates, and leaves out the play in small cells.
	Counted bool
	Count   int
	Implied int // in a cell of at most so many, the candidates are guessed in turn
}

// A Branch is a reply, as the file spells it, and what follows.
type Branch struct {
	Reply string
	Node  *Node // nil if nothing does

	// In Knuth's notation a reply is known by its place, and is not spelt.
	Known             bool
	Placed, Misplaced uint8
}

// A Form is one way to write a tree.
type Form struct {
	Name  string
	start *regexp.Regexp // matches within the first lines of such a file
	read  func(text string) (*Node, error)
}

func forms() []Form {
	return []Form{
		{"Graphviz", dotStart(), readDOT},
		{"Knuth's notation", knuthStart(), readKnuth},
		*Nested(),
	}
}

// Nested returns the form of JSON, YAML and JavaScript.
func Nested() *Form { return &Form{"JSON or YAML", nestedStart(), readNested} }

// Recognise returns the form that some text begins in, or nil.
func Recognise(text string) *Form {
	for _, form := range forms() {
		if form.start.MatchString(text[:min(len(text), 4096)]) {
			return &form
		}
	}
	return nil
}

// WithoutTitle blanks the lines above the first that opens a JSON or YAML tree, if that is
// among the first few, and returns how many they were.
func WithoutTitle(text string) (tree string, lines int) {
	at := openingBracket().FindStringIndex(text[:min(len(text), 2048)])
	if at == nil {
		return text, 0
	}
	lines = strings.Count(text[:at[0]+1], "\n")
	return strings.Repeat("\n", lines) + text[at[0]+1:], lines
}

var openingBracket = lazy.Regexp(`\n[ \t]*[\[{]`)

// Read returns the root of the tree in some text. An error names the line if it is an *Error.
func (f *Form) Read(text string) (*Node, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the limit for a tree is %d MiB", MaxBytes>>20)
	}
	if strings.Contains(text, "```") {
		text = regexp.MustCompile("(?m)^```.*$").ReplaceAllString(text, "") // Markdown's fences
	}
	if err := checkBrackets(text); err != nil {
		return nil, err
	}
	root, err := f.read(strings.ReplaceAll(text, "\u00a0", " "))
	if err == nil {
		_, err = depthOf(root, 1, map[*Node]int{})
	}
	return root, err
}

// An Error is what is wrong on a line.
type Error struct {
	Line    int
	Message string
}

// Error returns the line and the message.
func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func errorAt(line int, format string, args ...any) error {
	return &Error{line, fmt.Sprintf(format, args...)}
}

func tooDeep(line int) error {
	return errorAt(line, "it is nested too deep: the limit is %d guesses in a game", MaxDepth)
}

// checkBrackets refuses deep nesting before any parser has spent memory on it.
func checkBrackets(text string) error {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
		if depth > 2*MaxDepth+10 { // a guess takes two levels in JSON
			return tooDeep(1 + strings.Count(text[:i], "\n"))
		}
	}
	return nil
}

// depthOf returns the levels of nodes from one downwards, or an error if they are too many
// or go round in a cycle. It visits each node once.
func depthOf(n *Node, level int, known map[*Node]int) (depth int, err error) {
	if n == nil || len(n.Branches) == 0 {
		return 1, nil
	}
	switch depth, seen := known[n]; {
	case seen && depth == 0:
		return 0, errorAt(n.Line, "it has a cycle: the guess %.20s leads back to itself", n.Guess)
	case level+depth > MaxDepth+2: // the winning reply may have a node
		return 0, tooDeep(n.Line)
	case seen:
		return depth, nil
	}
	known[n] = 0
	for _, b := range n.Branches {
		below, err := depthOf(b.Node, level+1, known)
		if err != nil {
			return 0, err
		}
		depth = max(depth, 1+below)
	}
	known[n] = depth
	return depth, nil
}

// Each calls a function once for every node from a root downwards.
func Each(root *Node, visit func(*Node)) {
	seen := map[*Node]bool{root: true}
	for stack := []*Node{root}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		visit(n)
		for _, b := range n.Branches {
			if b.Node == nil || seen[b.Node] {
				continue
			}
			if len(b.Node.Branches) > 0 {
				seen[b.Node] = true
			}
			stack = append(stack, b.Node)
		}
	}
}
