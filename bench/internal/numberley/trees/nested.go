package trees

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// JSON and a JavaScript literal are both YAML, once some spaces are added and what is
// around them is taken away. So one parser reads all three, and keeps 0012 as it is written.

var nestedStart = lazy.Regexp(
	`^(\s|#.*|//.*|/\*(?s:.*?)\*/|---.*|%YAML.*|` + "```.*" +
		`|['"]use strict['"];?)*([\[{(]|-\s|[\w\s.$:]+=\s*[\[{(]|export\s+default\b)|` +
		`(?m:^["']?(guess|children|map|next|replies|tree|root|strategy)["']?:)`)

// maxValues bounds the memory of the parser, which takes about 200 bytes for each.
const maxValues = 4_000_000

func readNested(text string) (*Node, error) {
	values := 0
	for _, mark := range []string{",", ":", "- ", "["} {
		values += strings.Count(text, mark)
	}
	if values > maxValues {
		return nil, fmt.Errorf("the limit is about %d values; a games file can be larger", maxValues)
	}
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(asYAML(text)))
	err := decoder.Decode(&document)
	isScript := !strings.ContainsAny(strings.TrimSpace(text + " x")[:1], "[{(-") // it may go on with other statements
	if err == nil && !isScript && !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF) {
		return nil, errors.New("there is more in it after the tree")
	}
	if err != nil && !errors.Is(err, io.EOF) {
		message := strings.TrimPrefix(err.Error(), "yaml: ")
		if m := regexp.MustCompile(`^line (\d+): (.*)`).FindStringSubmatch(message); m != nil {
			line, _ := strconv.Atoi(m[1])
			return nil, errorAt(line, "it is damaged or cut off: %.100s", m[2])
		}
		return nil, fmt.Errorf("it is damaged or cut off: %.100s", message)
	}
	if len(document.Content) == 0 {
		return nil, errors.New("it is empty")
	}
	r := &nestedReader{room: len(text) + 1000}
	top := document.Content[0]
	for _, key := range []string{"strategy", "tree", "root"} {
		if inner := field(top, key); inner != nil && inner.Kind != yaml.ScalarNode && field(top, "guess") == nil {
			top = inner
		}
	}
	root, err := r.node(top, 1)
	if err == nil && root == nil {
		err = errorAt(top.Line, "there is no guess in it")
	}
	return root, err
}

var (
	literalStart = lazy.Regexp(
		`^(?:\s|#.*|//.*|/\*(?s:.*?)\*/|['"]use strict['"];?)*(?:[\w\s.$:]+=\s*|export\s+default\s*)?[\[{(]`)
	scriptParts = lazy.Regexp(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|//.*|#.*|/\*(?s:.*?)\*/|[:()\t]|;(?s:.*)`)
)

// asYAML keeps only the literal of a script, on the same lines as before. YAML in the
// block style stays as it is.
func asYAML(text string) string {
	start := literalStart().FindStringIndex(text[:min(len(text), 4096)])
	if start == nil {
		return text
	}
	if !strings.Contains(text, `\`) && json.Valid([]byte(text)) {
		return strings.ReplaceAll(text, "\t", " ")
	}
	newlines := func(part string) string { return strings.Repeat("\n", strings.Count(part, "\n")) }
	return newlines(text[:start[1]]) + scriptParts().ReplaceAllStringFunc(text[start[1]-1:], func(part string) string {
		switch part[0] {
		case '"':
			var meant string // JSON has some escapes that YAML lacks
			if strings.Contains(part, `\`) && json.Unmarshal([]byte(part), &meant) == nil {
				return strconv.Quote(meant)
			}
			return part
		case '\'':
			return part
		case ':':
			return ": "
		case '(': // a tuple of Python's
			return "["
		case ')':
			return "]"
		}
		return " " + newlines(part)
	})
}

type nestedReader struct {
	room int // values that may still be visited; without aliases there are fewer than bytes
}

// visit follows an alias, gives a mapping the keys that it merges in, and counts the value.
func (r *nestedReader) visit(v *yaml.Node) (*yaml.Node, error) {
	line := v.Line
	if v.Kind == yaml.AliasNode {
		v = v.Alias
	}
	r.room -= 1 + len(v.Content)/2
	if r.room < 0 {
		return nil, errorAt(line, "its aliases multiply beyond the size of the file")
	}
	at := slices.IndexFunc(v.Content, func(key *yaml.Node) bool { return key.Tag == "!!merge" })
	if v.Kind != yaml.MappingNode || at%2 != 0 {
		return v, nil
	}
	sources := v.Content[at+1 : at+2]
	if sources[0].Kind == yaml.SequenceNode {
		sources = sources[0].Content
	}
	// The merge key goes first, so that an object which merges itself comes to an end.
	v.Content = slices.Concat(v.Content[:at], v.Content[at+2:])
	for _, source := range sources {
		source, err := r.visit(source)
		if err != nil {
			return nil, err
		}
		for i := 0; source.Kind == yaml.MappingNode && i < len(source.Content); i += 2 {
			if key := source.Content[i]; key.Kind != yaml.ScalarNode || field(v, strings.ToLower(key.Value)) == nil {
				v.Content = append(v.Content, key, source.Content[i+1])
			}
		}
	}
	return v, nil
}

// field returns the value of the first of some keys that a mapping has, or nil.
func field(v *yaml.Node, keys ...string) *yaml.Node {
	for i := 0; v.Kind == yaml.MappingNode && i < len(v.Content); i += 2 {
		if slices.Contains(keys, strings.ToLower(v.Content[i].Value)) {
			return v.Content[i+1]
		}
	}
	return nil
}

func isNothing(v *yaml.Node) bool {
	if v.Kind == yaml.ScalarNode {
		return v.Value == "" || v.Tag == "!!null" || v.Tag == "!!bool" || v.Value == "None" || v.Value == "undefined"
	}
	return len(v.Content) == 0
}

// node reads [guess, {reply: node}], {"guess": …, "children": {reply: node}} or a bare code.
func (r *nestedReader) node(v *yaml.Node, depth int) (*Node, error) {
	v, err := r.visit(v)
	if err != nil || isNothing(v) {
		return nil, err
	}
	if depth > MaxDepth+1 {
		return nil, tooDeep(v.Line)
	}
	guess, branches := guessAndBranches(v)
	if guess == nil {
		return nil, errorAt(v.Line, `an object has no "guess"`)
	}
	n := &Node{Line: v.Line}
	n.Guess, err = r.text(guess, true)
	if err != nil || branches == nil {
		return n, err
	}
	return n, r.addBranches(n, branches, depth)
}

func (r *nestedReader) addBranches(n *Node, v *yaml.Node, depth int) error {
	v, err := r.visit(v)
	if err != nil || isNothing(v) {
		return err
	}
	if v.Kind != yaml.MappingNode {
		return errorAt(v.Line, "what follows the guess %.20s must map each reply to a node", n.Guess)
	}
	for pair := range slices.Chunk(v.Content, 2) {
		var b Branch
		b.Reply, err = r.text(pair[0], false)
		if err == nil {
			b.Node, err = r.node(pair[1], depth+1)
		}
		if err != nil {
			return err
		}
		n.Branches = append(n.Branches, b)
	}
	return nil
}

// text reads a code or a reply, which may be a list of its symbols or its numbers.
func (r *nestedReader) text(v *yaml.Node, isCode bool) (string, error) {
	v, err := r.visit(v)
	if err != nil {
		return "", err
	}
	if v.Kind == yaml.ScalarNode {
		return v.Value, nil
	}
	if v.Kind != yaml.SequenceNode ||
		slices.ContainsFunc(v.Content, func(part *yaml.Node) bool { return part.Kind != yaml.ScalarNode }) {
		return "", errorAt(v.Line,
			"it is no tree here: a node must be [guess, {reply: node}], an object with a guess, or a code")
	}
	if !isCode {
		return strings.Join(lists.Map(v.Content, func(part *yaml.Node) string { return part.Value }), ","), nil
	}
	return strings.Join(lists.Map(v.Content, func(part *yaml.Node) string {
		if digit, err := strconv.Atoi(part.Value); err == nil && digit >= 0 && digit < 16 {
			return strconv.FormatInt(int64(digit), 16)
		}
		return part.Value
	}), ""), nil
}

// guessAndBranches takes a node apart, which may be an object, a list of one or two, or just the guess.
func guessAndBranches(v *yaml.Node) (guess, branches *yaml.Node) {
	switch {
	case v.Kind == yaml.MappingNode:
		return field(v, "guess"), field(v, "children", "map", "next", "replies")
	case len(v.Content) == 1:
		return v.Content[0], nil
	case len(v.Content) == 2 && (v.Content[1].Kind != yaml.ScalarNode || isNothing(v.Content[1])):
		return v.Content[0], v.Content[1]
	default:
		return v, nil
	}
}
