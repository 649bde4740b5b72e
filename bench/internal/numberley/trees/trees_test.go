package trees

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"
)

// show writes a tree as in "12{0-0:33 1-1:13}". A node of Knuth's has its count first, as in "9#12".
func show(n *Node) string {
	if n == nil {
		return "nil"
	}
	text := n.Guess
	if n.Counted {
		text = fmt.Sprintf("%d#%s%s", n.Count, n.Guess, strings.Repeat("+", n.Implied))
	}
	var branches []string
	for _, b := range n.Branches {
		branches = append(branches, cmp.Or(b.Reply, fmt.Sprintf("%dA%dB", b.Placed, b.Misplaced))+":"+show(b.Node))
	}
	if branches == nil {
		return text
	}
	return text + "{" + strings.Join(branches, " ") + "}"
}

func read(t *testing.T, text string) (*Node, error) {
	t.Helper()
	form := Recognise(text)
	if form == nil {
		t.Fatalf("%.60q is in no form", text)
	}
	return form.Read(text)
}

func TestEveryFormYieldsItsNodes(t *testing.T) {
	const spelt = "01{0-0:22 1-1:0a}"
	for _, c := range []struct{ name, text, want string }{
		{"JSON objects", `{"guess":"01","children":{"0-0":{"guess":"22"},"1-1":"0a"}}`, spelt},
		{"JSON lists of symbols", `[[0,1],{"0-0":[[2,2]],"1-1":[[0,10],null]}]`, spelt},
		{"under a key, in fences", "```json\n" + `{"tree": ["01", {"0-0": "22", "1-1": "0a"}]}` + "\n```", spelt},
		{"YAML", "guess: 01\nnext:\n  0-0: 22\n  1-1: 0a\n", spelt},
		{"JavaScript", "// mine\nconst tree = {guess:'01', map:{'0-0':'22', /* or */ '1-1':'0a'}};\nplay(tree)", spelt},
		{"Python", `tree = ("01", {(0, 0): "22", (2, 2): None})`, "01{0,0:22 2,2:nil}"},
		{"Graphviz", `digraph { title; a [label="0 1\n9 left"]; c [label=<<b>0a</b>>]
			a -> 22 [label="0-0"]; subgraph { a -> c [label="1-1"] } }`, spelt},
		{"Graphviz with defaults", `digraph { node [label="\N"]; edge [label="0-0"]; 22 [label="\N\nleft"]
			{ edge [label="1-1"]; node [label="0a"]; c } 01 -> 22; { edge [label="1-1"]; 01 -> c } }`, spelt},
		{"YAML with merge keys", "a: &a {guess: 01}\nb: &b {0-0: 22, 1-1: 99}\ntree:\n  <<: *a\n  next: {<<: [*b], 1-1: 0a}\n", "01{1-1:0a 0-0:22}"},
		{"YAML that merges itself", "tree: &a\n  <<: *a\n  guess: 01\n", "01"},
		{"Graphviz with the rest", `digraph { 1 [rest="2(1: 0,1; 1)"] }`, "1{0A1B:0# 0A0B:1# 1A0B:1#}"},
		{"Knuth", "A title\n9(12: 1,2,3A; 4(13x); 1) # a comment\nA = (33*)",
			"9#12{0A2B:1# 0A1B:2# 0A0B:3#33+ 1A0B:4#13++ 2A0B:1#}"},
	} {
		if root, err := read(t, c.text); err != nil || show(root) != c.want {
			t.Errorf("%s: got %s (%v), want %s", c.name, show(root), err, c.want)
		}
	}
}

func TestAnErrorSaysWhatIsWrongAndOnWhichLine(t *testing.T) {
	aliases := "guess: 1\nnext:\n  a0: &a0 [1, {x: 1}]\n"
	for i := range 20 {
		aliases += fmt.Sprintf("  a%d: &a%[1]d [1, {x: *a%d, y: *a%[2]d}]\n", i+1, i)
	}
	for _, c := range []struct{ text, want string }{
		{"{\"guess\": \"12\",\n\"next\": {\"0-0\": \"3", "line 2: it is damaged or cut off"},
		{"{\"guess\": \"12\", \"next\":\n{\"0-0\": {\"code\": 1}}}", `line 2: an object has no "guess"`},
		{`{"guess": "12", "next": [1]}`, "line 1: what follows the guess 12 must map each reply to a node"},
		{`{"guess": {"a": 1}}`, "line 1: it is no tree here"},
		{"{}", "line 1: there is no guess in it"},
		{`["12"] ["13"]`, "there is more in it after the tree"},
		{aliases, "its aliases multiply beyond the size of the file"},
		{strings.Repeat("[", 3*MaxDepth), "line 1: it is nested too deep"},
		{"digraph {\n12 -> ;\n}", "line 2: it breaks the grammar of the DOT language"},
		{"digraph {} digraph {}", "it must have exactly one graph"},
		{"digraph { 12; 13 }", "the graph has no edges"},
		{"digraph { 12 -> {13 14} }", "an edge must join two nodes, not subgraphs"},
		{"digraph {\n12 -> 13\n}", "line 2: the edge from 12 to 13 needs a reply"},
		{"digraph {\n12 -> 13 [label=a]\n13 -> 12 [label=a]\n}", "line 2: it has a cycle: the guess 12"},
		{"digraph {\n12 [rest=\"2(\"]\n}", "line 2: in the rest of the play after 12"},
		{"9(12: 1,2; 4; 1)", "line 1: the row for 0 placed after 12 has 2 entries, and needs 3"},
		{"9(12: 1,2,3;\n4", `line 2: it ends where ";" and the row for 2 placed should follow`},
		{"3(1: 0,\n2B; 1)", "line 2: B is not defined"},
		{"3A\nA = (1)\nA = (2)", "line 3: A is defined twice"},
		{"3A\nA = (1: 0,3A; 1)", "line 2: it has a cycle"},
	} {
		_, err := read(t, c.text)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
		if _, hasLine := errors.AsType[*Error](err); strings.HasPrefix(c.want, "line") && !hasLine {
			t.Errorf("%.60q: the error is a %T", c.text, err)
		}
	}
}

func TestAGameMayBeAsLongAsTheLimit(t *testing.T) {
	for guesses, allowed := range map[int]bool{MaxDepth: true, MaxDepth + 2: false} {
		text := strings.Repeat(`["1", {"0-0": `, guesses-1) + `"1"` + strings.Repeat("}]", guesses-1)
		if _, err := read(t, text); (err == nil) != allowed {
			t.Errorf("%d guesses: %v", guesses, err)
		}
	}
}

func TestGamesAreNoTree(t *testing.T) {
	for _, text := range []string{"", "secret,guesses\n1234,5678 1234", "1234 5678 1234"} {
		if form := Recognise(text); form != nil {
			t.Errorf("%q is taken for %s", text, form.Name)
		}
	}
}

func TestWithoutItsTitleATreeKeepsItsLines(t *testing.T) {
	if tree, lines := WithoutTitle("My tree\nby me\n [12]"); tree != "\n\n [12]" || lines != 2 {
		t.Errorf("%q, %d", tree, lines)
	}
	if tree, lines := WithoutTitle("no\ntree"); tree != "no\ntree" || lines != 0 {
		t.Errorf("%q, %d", tree, lines)
	}
}

func TestEachFollowsASharedNodeOnce(t *testing.T) {
	shared := &Node{Guess: "2", Branches: []Branch{{Node: &Node{Guess: "3"}}, {}}}
	visited := ""
	Each(&Node{Guess: "1", Branches: []Branch{{Node: shared}, {Node: shared}}}, func(n *Node) { visited += n.Guess })
	if visited != "123" {
		t.Error(visited)
	}
}
