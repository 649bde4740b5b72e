package trees

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// RestAttribute holds, in Knuth's notation, the play from a node whose branches are not drawn.
const RestAttribute = "rest"

var dotStart = lazy.Regexp(`(?im)(^|\*/)\s*(strict\s+)?digraph\b`)

// A dotGraph gathers the nodes of a graph. A node's label begins with its guess, and an
// edge's label is the reply.
type dotGraph struct {
	nodes  map[string]*Node
	order  []*Node
	target map[*Node]bool // an edge leads to it
	rest   map[*Node]string
	lines  map[string]int // on which each node is first described
}

func readDOT(text string) (*Node, error) {
	file, err := dot.ParseString(text)
	if err != nil {
		if m := regexp.MustCompile(`line=(\d+)|^(\d+):\d+`).FindStringSubmatch(err.Error()); m != nil {
			line, _ := strconv.Atoi(m[1] + m[2])
			return nil, errorAt(line, "it breaks the grammar of the DOT language")
		}
		return nil, errors.New("it breaks the grammar of the DOT language")
	}
	if len(file.Graphs) != 1 {
		return nil, errors.New("it must have exactly one graph")
	}
	g := dotGraph{
		nodes:  map[string]*Node{},
		target: map[*Node]bool{},
		rest:   map[*Node]string{},
		lines:  firstWords(text),
	}
	if err := g.add(file.Graphs[0].Stmts, nil, nil); err != nil {
		return nil, err
	}
	if err := g.addRest(); err != nil {
		return nil, err
	}
	known := map[*Node]int{}
	for _, n := range g.order {
		if _, err := depthOf(n, 1, known); err != nil {
			return nil, err // a cycle, even one that has no root
		}
	}
	// A node that stands apart may be a title, unless it is all there is.
	roots := lists.Where(g.order, func(n *Node) bool {
		return !g.target[n] && (len(n.Branches) > 0 || len(g.order) == 1)
	})
	if len(roots) == 0 {
		return nil, errors.New("the graph has no edges")
	}
	return roots[0], nil // what any other root should have followed shows as a missing branch
}

// firstWords returns the line on which each word first starts a statement, since the
// parser's nodes have no places. A node's own statement counts before an edge from it.
func firstWords(text string) map[string]int {
	own, edges, number := map[string]int{}, map[string]int{}, 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		word := unquote(line[:cmp.Or(max(strings.IndexAny(line, " \t[;-"), 0), len(line))])
		lines := own
		if strings.Contains(line, "->") {
			lines = edges
		}
		lines[word] = cmp.Or(lines[word], number)
	}
	maps.Copy(edges, own)
	return edges
}

var dotBreaks = strings.NewReplacer("\\\n", "", `\n`, " ", `\l`, " ", `\r`, " ", `\"`, `"`)

func unquote(id string) string {
	if strings.HasPrefix(id, "<") && strings.HasSuffix(id, ">") {
		return strings.TrimSpace(htmlTag().ReplaceAllString(id[1:len(id)-1], " "))
	}
	return strings.TrimSpace(dotBreaks.Replace(strings.Trim(id, `"`)))
}

var (
	lineBreak  = lazy.Regexp(`(?i)\\[nlr]|<br\b[^>]*>`)
	htmlTag    = lazy.Regexp(`<[^>]*>`)
	labelStart = lazy.Regexp(`^[\s\[({]*((?:[0-9a-fA-F][ ,]+)+[0-9a-fA-F]\b|\w*)`)
)

// guessIn returns the code with which a label begins. Its symbols may stand apart.
func guessIn(label string) string {
	if strings.ContainsAny(label, "<'") { // the port of a record, or a list in Python's spelling
		label = strings.TrimSpace(strings.ReplaceAll(htmlTag().ReplaceAllString(label, ""), "'", ""))
	}
	if code, _, _ := strings.Cut(label, " "); len(code) > 1 && strings.Trim(code, "0123456789") == "" {
		return code
	}
	return strings.NewReplacer(" ", "", ",", "").Replace(labelStart().FindStringSubmatch(label)[1])
}

// node returns the node with a name, and gives it some attributes. Only a new node gets the defaults.
func (g *dotGraph) node(id string, defaults, attributes []*ast.Attr) *Node {
	id = unquote(id)
	n := g.nodes[id]
	if n == nil {
		n = &Node{Line: max(g.lines[id], 1)}
		g.nodes[id], g.order = n, append(g.order, n)
		attributes = slices.Concat([]*ast.Attr{{Key: "label", Val: `\N`}}, defaults, attributes)
	}
	if label, ok := attribute(attributes, "label"); ok {
		n.Guess = guessIn(strings.Replace(unquoteLines(strings.ReplaceAll(label, `\N`, id)), "\n", " | ", 1))
	}
	if rest, ok := attribute(attributes, RestAttribute); ok {
		g.rest[n] = unquote(rest)
	}
	return n
}

func attribute(attributes []*ast.Attr, key string) (value string, found bool) {
	for _, a := range attributes {
		if unquote(a.Key) == key {
			value, found = a.Val, true
		}
	}
	return value, found
}

// add takes in some statements, given the defaults that hold where they start.
func (g *dotGraph) add(statements []ast.Stmt, ofNodes, ofEdges []*ast.Attr) error {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.Subgraph:
			if err := g.add(s.Stmts, ofNodes, ofEdges); err != nil {
				return err
			}
		case *ast.AttrStmt:
			switch s.Kind {
			case ast.NodeKind:
				ofNodes = slices.Concat(ofNodes, s.Attrs)
			case ast.EdgeKind:
				ofEdges = slices.Concat(ofEdges, s.Attrs)
			}
		case *ast.NodeStmt:
			g.node(s.Node.ID, ofNodes, s.Attrs)
		case *ast.EdgeStmt:
			from, isNode := s.From.(*ast.Node)
			to, isOther := s.To.Vertex.(*ast.Node)
			if !isNode || !isOther {
				return errors.New("an edge must join two nodes, not subgraphs")
			}
			parent := g.node(from.ID, ofNodes, nil)
			child := g.node(to.ID, ofNodes, nil)
			label, ok := attribute(slices.Concat(ofEdges, s.Attrs), "label")
			if !ok || s.To.To != nil {
				return errorAt(parent.Line, "the edge from %.30s to %.30s needs a reply of its own as its label",
					from.ID, to.ID)
			}
			if child.Line == 1 { // it begins no line of its own
				child.Line = parent.Line
			}
			parent.Branches = append(parent.Branches, Branch{Reply: unquote(label), Node: child})
			g.target[child] = true
		}
	}
	return nil
}

// unquoteLines is unquote, but keeps the breaks between lines.
func unquoteLines(id string) string { return unquote(lineBreak().ReplaceAllString(id, "\n")) }

// addRest gives the nodes at which the drawing stops the play that they carry.
func (g *dotGraph) addRest() error {
	for _, n := range g.order {
		if g.rest[n] == "" || len(n.Branches) > 0 {
			continue
		}
		play, err := readKnuth(g.rest[n])
		if err != nil {
			return errorAt(n.Line, "in the rest of the play after %s, %v", n.Guess, err)
		}
		if _, err := depthOf(play, 1, map[*Node]int{}); err != nil {
			return err
		}
		Each(play, func(below *Node) { below.Line = n.Line })
		n.Branches, n.Implied = play.Branches, play.Implied
	}
	return nil
}
