package numberley

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// WriteDOT writes a tree for Graphviz. See reports.WriteDOT.
func WriteDOT(w io.Writer, name string, detail results.Detail, depth int) error {
	var b bytes.Buffer
	title := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(words.Visible(name))
	fmt.Fprintf(&b, "digraph strategy {\n  label=\"%s\"; labelloc=t; rankdir=LR; fontname=Helvetica;\n", title)
	b.WriteString("  node [shape=box, style=rounded, fontname=Helvetica]; edge [fontname=Helvetica];\n")
	var path []int
	for i, node := range detail.Tree {
		if depth > 0 && node.Turn > depth {
			continue
		}
		borders := 1
		if node.Wins {
			borders = 2
		}
		fmt.Fprintf(&b, "  n%d [label=\"%s\\n%d left\", peripheries=%d];\n", i, node.Guess, node.Candidates, borders)
		path = append(path[:node.Turn-1], i)
		if node.Turn > 1 {
			reply := node.Reply
			var common, placed int
			if _, err := fmt.Sscanf(reply, "%d-%d", &common, &placed); err == nil && detail.PlacedMisplaced {
				reply = fmt.Sprintf("%dA%dB", placed, common-placed)
			}
			fmt.Fprintf(&b, "  n%d -> n%d [label=\"%s\"];\n", path[node.Turn-2], i, reply)
		}
	}
	b.WriteString("}\n")
	_, err := w.Write(b.Bytes())
	return err
}
