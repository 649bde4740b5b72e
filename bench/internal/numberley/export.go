package numberley

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/numberley/trees"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// AppendJSON appends a refereed tree as nested objects, with a line for each node.
// Replies are common-placed, and the winning one is left out.
func (Workload) AppendJSON(b []byte, tree *numberley.Tree) []byte {
	return append(appendObject(b, tree, ""), '\n')
}

func appendObject(b []byte, tree *numberley.Tree, indent string) []byte {
	b = fmt.Appendf(b, `{"guess": "%s", "children": {`, tree.Play)
	for i, branch := range tree.Branches {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendObject(fmt.Appendf(b, "\n%s \"%s\": ", indent, branch.Reply), branch.Tree, indent+" ")
	}
	return append(b, "}}"...)
}

// AppendKnuth appends a refereed tree in Knuth and Irving's notation. The large cells of
// the opening become definitions.
func (w Workload) AppendKnuth(b []byte, tree *numberley.Tree) []byte {
	var definitions []byte
	names := 0
	start := w.Rules.Start()
	b = appendPlay(strconv.AppendInt(b, int64(len(start.Candidates)), 10), tree, start,
		func(b []byte, tree *numberley.Tree, p numberley.Position) []byte {
			if len(p.Candidates) < 15 {
				return appendNode(b, tree, p)
			}
			name := strings.Repeat(string(rune('A'+names%26)), 1+names/26)
			names++
			definitions = append(appendPlay(fmt.Appendf(definitions, "\n%s = ", name), tree, p, appendNode), '\n')
			return fmt.Appendf(b, "%d%s", len(p.Candidates), name)
		})
	return slices.Concat(b, []byte("\n"), definitions)
}

func appendNode(b []byte, tree *numberley.Tree, p numberley.Position) []byte {
	b = strconv.AppendInt(b, int64(len(p.Candidates)), 10)
	if len(tree.Branches) == 0 {
		return b
	}
	return appendPlay(b, tree, p, appendNode)
}

// appendPlay appends the part of a node that is in brackets, with a function for its cells.
func appendPlay(
	b []byte,
	tree *numberley.Tree,
	p numberley.Position,
	appendCell func([]byte, *numberley.Tree, numberley.Position) []byte,
) []byte {
	b = fmt.Appendf(b, "(%s", tree.Play)
	_, wins := slices.BinarySearch(p.Candidates, tree.Play)
	goesOn := func(branch numberley.Branch) bool {
		return len(branch.Tree.Branches) > 0
	}
	if !slices.ContainsFunc(tree.Branches, goesOn) {
		if !wins {
			b = append(b, '*')
		}
		return append(b, ')')
	}
	cells := p.Split(tree.Play)
	length := p.Rules.Length
	separator := ": "
	for placed := range length + 1 {
		for common := length; common >= placed; common-- {
			if placed == length-1 && common == length {
				continue
			}
			b, separator = append(b, separator...), ", "
			reply := numberley.Reply{Common: common, Placed: placed}
			hasReply := func(cell numberley.Position) bool {
				return cell.LastReply() == reply
			}
			switch i := slices.IndexFunc(cells, hasReply); {
			case i >= 0:
				b = appendCell(b, tree.Branches[i].Tree, cells[i])
			case placed == length && wins:
				b = append(b, '1')
			default:
				b = append(b, '0')
			}
		}
		separator = "; "
	}
	return append(b, ')')
}

// AppendUndrawn appends the statements that let a Graphviz drawing of the first guesses be
// read back whole: each node at which it stops gets the rest of its play, unseen. Nodes
// are named as in reports.WriteDOT, by their places in the flattened tree.
func (w Workload) AppendUndrawn(b []byte, tree *numberley.Tree, depth int) []byte {
	index := 0
	var visit func(*numberley.Tree, numberley.Position)
	visit = func(tree *numberley.Tree, p numberley.Position) {
		if len(p.History)+1 == depth && len(tree.Branches) > 0 {
			// Graphviz cannot read very long lines, so they are continued.
			pieces := slices.Collect(slices.Chunk(appendNode(nil, tree, p), 4000))
			b = fmt.Appendf(b, "  n%d [%s=\"%s\"];\n", index, trees.RestAttribute, bytes.Join(pieces, []byte("\\\n")))
		}
		index++
		for i, cell := range p.Split(tree.Play) {
			visit(tree.Branches[i].Tree, cell)
		}
	}
	visit(tree, w.Rules.Start())
	return b
}
