package bench

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	numberleybench "github.com/puzzlelab/puzzlelab/bench/internal/numberley"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

func treeOf(t testing.TB, w Numberley, name string) *numberley.Tree {
	t.Helper()
	for _, s := range guessers.Strategies() {
		if s.Name == name {
			tree, err := w.Tree(context.Background(), s, Options{})
			if err != nil {
				t.Fatal(err)
			}
			return tree
		}
	}
	return nil
}

// A nestedForm writes a node, given its guess and its branches.
type nestedForm struct {
	node, branch, between string // formats
	leaf                  func(code string) string
}

func (f nestedForm) write(tree *numberley.Tree, spell func(placed, misplaced int) string, wins bool, indent string) string {
	var branches []string
	for _, b := range tree.Branches {
		branches = append(branches, fmt.Sprintf(f.branch, spell(b.Reply.Placed, b.Reply.Common-b.Reply.Placed), f.write(b.Tree, spell, wins, indent+"    "), indent))
	}
	if branches == nil && f.leaf != nil {
		return f.leaf(tree.Play.String())
	}
	if wins && (branches == nil || tree.Game(tree.Play) != nil) {
		branches = append(branches, fmt.Sprintf(f.branch, spell(tree.Play.Len(), 0), tree.Play, indent))
	}
	digits := strings.Join(strings.Split(tree.Play.String(), ""), ", ")
	return fmt.Sprintf(f.node, tree.Play, strings.Join(branches, f.between), indent, digits)
}

func TestEverySpellingInEveryNestedForm(t *testing.T) {
	w := Numberley{Rules: numberley.Rules{Length: 4, High: 3, Repeats: true, LeadingZero: true}}
	tree, want := treeOf(t, w, "entropy"), evaluate(t, w, BuiltIn(), Options{}, "entropy")["entropy"].Digest
	forms := map[string]nestedForm{
		"lists":      {`["%[1]v", {%[2]s}]`, `"%[1]s":%[2]v`, ",", func(code string) string { return `"` + code + `"` }},
		"flow YAML":  {"[%[1]v, {%[2]s}]", `'%[1]s': %[2]v`, ",\n", nil},
		"block YAML": {"\n%[3]s- %[1]v\n%[3]s- %[2]s", "\n%[3]s  '%[1]s': %[2]v", "", func(code string) string { return code }},
		"YAML map":   {"\n%[3]sguess: %[1]v\n%[3]snext: %[2]s", "\n%[3]s  '%[1]s': %[2]v", "", nil},
		"script":     {"[[%[4]s],{%[2]s}]", `'%[1]s':%[2]v`, ",\n\t", nil},
	}
	for _, key := range []string{"children", "map", "next", "replies"} {
		forms[key] = nestedForm{`{"` + key + `": {%[2]s}, "guess": "%[1]v"}`, `"%[1]s": %[2]v`, ", ", nil}
	}
	for name, form := range forms {
		for _, spell := range []func(p, m int) string{
			func(p, m int) string { return fmt.Sprintf("%dA%dB", p, m) }, func(p, m int) string { return fmt.Sprint(p*10 + m) },
			func(p, m int) string { return fmt.Sprintf("%d%d", m, p) }, func(p, m int) string { return fmt.Sprintf("%d,%d", p, m) },
			func(p, m int) string { return fmt.Sprintf("(%d, %d)", p, m) }, func(p, m int) string { return fmt.Sprintf("%d-%d", p+m, p) },
			func(p, m int) string { return fmt.Sprintf("w%d b%d", m, p) }, func(p, m int) string { return strings.Repeat("+", p) + strings.Repeat("-", m) },
			func(p, m int) string {
				return strings.Repeat("X", p) + strings.Repeat("O", m) + strings.Repeat("-", 4-p-m)
			},
		} {
			for _, wins := range []bool{false, true} {
				text := form.write(tree, spell, wins, "")
				if name == "script" {
					text = "// A strategy; it's mine.\nvar tree = " + text + ";\nexport { tree };\n"
				}
				if wins {
					text = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
				}
				if e, err := scoreGames(t, w, text); err != nil || e.Status != results.OK || e.Digest != want {
					t.Fatalf("%s with %q, wins %v: %v %+v\n%.300s", name, spell(2, 1), wins, err, e.Failure, text)
				}
			}
		}
	}
}

func TestWrittenTreesReadBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		r := numberley.Rules{Length: 1 + rng.IntN(4), Low: rng.IntN(12), Repeats: rng.IntN(2) == 0, LeadingZero: rng.IntN(2) == 0, Guesses: numberley.Policy(rng.IntN(4))}
		r.High = r.Low + rng.IntN(5)
		w, name := Numberley{Rules: r}, []string{"random", "minimax"}[rng.IntN(2)]
		if w.Validate() != nil {
			continue
		}
		tree := treeOf(t, w, name)
		for _, text := range [][]byte{w.AppendJSON(nil, tree), w.AppendKnuth(nil, tree)} {
			s, err := numberleybench.ReadGames("file", saved(t, string(text)), w, func(string) {})
			if err != nil {
				t.Fatalf("%v: %v\n%s", r, err, text)
			}
			again, err := w.Tree(context.Background(), s, Options{})
			if err != nil || !bytes.Equal(again.AppendGames(nil, r.Secrets()), tree.AppendGames(nil, r.Secrets())) {
				t.Fatalf("%v: %v\n%s", r, err, text)
			}
		}
	}
}

func TestSmallTrees(t *testing.T) {
	w := Numberley{Rules: numberley.Rules{Length: 2, Low: 1, High: 3, Repeats: true}}
	const knuth = "9(12: 1,2,1;\n0,4A;1)\nA = (13x)"
	const dot = "digraph {\nr [label=\"12 (9)\"]\nr -> 21 [label=02]\nr -> 33 [label=\"00\"]\nr -> 23 [label=01]; 23 -> 31 [label=01]\n" +
		"13 [shape=box]\nr -> 13 [label=10]\n13 -> 11 [label=10]; 13 -> 22 [label=00]; 13 -> 32 [label=01]\n}"
	change := func(text, from, to string) string { return strings.Replace(text, from, to, 1) }
	for text, want := range map[string]string{
		knuth: "ok 21", dot: "ok 21", "A title\n```\n" + change(knuth, "13x", " 1 3 ") + "\n```": "ok 21",
		change(knuth, "4A", "5A"):                  "wrong 11 .*:3: after 12 1-1, it counts 5 candidates, but there are 4",
		change(knuth, "0,4A", "1,4A"):              "wrong .*counts 1 candidate for the reply 2-1",
		change(knuth, "4A", "4"):                   "wrong 11 .*:2: .*a guess is missing",
		change(knuth, "13x", "33"):                 "wrong 11 .*:3: .*a branch is missing",
		change(knuth, "13x", "14x"):                "illegal 11 .*:3: after 12 1-1, the guess",
		change(dot, "13 -> 22 [label=00];", ""):    "wrong 22 .*:6: after 12 1-1 13 0-0, a branch is missing",
		change(dot, "}", "r -> 33 [label=00]\n}"):  "wrong 33 .*two branches",
		change(dot, "}", "32 -> 13 [label=00]\n}"): "error .*cycle",
		change(dot, "}", "32 -> r [label=00]\n}"):  "error .*cycle",
		change(dot, "[label=10]", ""):              "error .*needs a reply",
		change(dot, "13 [shape", "13 [[shape"):     "error .*:6: .*grammar",
		change(knuth, "13x", "13: 0,0,0;4A;0"):     "error .*cycle",
		change(knuth, "A =", "B ="):                "error .*:2: .*A is not defined",
		change(knuth, "1,2,1", "1,2"):              "error .*has 2 entries, and needs 3",
		`('12', {(0, 2): (2, 1), (0, 0): '33', # so; far
		(0, 1): ['23', {(0, 1): '31'}], (1, 0): ['13', {(1, 0): '11', (0, 0): '22', (0, 1): '32'}]})`: "ok 21",
		`{"strategy": "\ud83d\ude00", "tree": ["12", {"0\/2": "21", "0\/0": "33", "0\/1": ["23", {"0\/1": "31"}], "1\/0": ["13", {"1\/0": "11", "0\/0": "22", "0\/1": "32"}]}]}`: "ok 21",
		`[12, {2 close: 21, 0 close: 33, 1 close: [23, {1 close: 31}], 1 correct: [13, {1 correct: 11, 0 close: 22, 1 close: 32}]}]`:                                             "ok 21",
		"/* Mine */ " + change(dot, "12 (9)", `1 2\l9`): "ok 21", change(dot, "12 (9)", "['1', '2']"): "ok 21",
		`["12", {}] ["13", {`: "error .*more in it after the tree",
		knuth[:12]:            "error .*it ends where",
		strings.NewReplacer("12", "01", "13", "02").Replace(knuth): "error .*use --length 2 --digits 0-2 --repeats --leading-zero",
		`{"guess": "12", "children": {"1A": `:                      "error .*damaged or cut off",
		`{"name": "mine"}`:                                         `error .*no "guess"`,
		`["12", {"1 of 2 is 3": "13"}]`:                            "error .*is not a reply",
		strings.Repeat("some: thing\n", 20_000):                    "error .*no games in it, nor a tree",
		"strategy: mine\n12\n12,21\n12,33\n12,23\n12,23,31\n12,13\n12,13,11\n12,13,22\n12,13,32": "ok 21",
	} {
		var got string
		switch e, err := scoreGames(t, w, text); {
		case err != nil:
			got = "error " + err.Error()
		case e.Failure != nil:
			got = fmt.Sprint(e.Status, " ", e.Failure.Instance, " ", e.Failure.Message)
		default:
			got = fmt.Sprint("ok ", e.Total)
		}
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%.200s\ngives %q, want %q", text, got, want)
		}
	}
}

func TestHostileTreesAreRefusedInLittleMemory(t *testing.T) {
	aliases := "- 012\n- 00: &n0 [012, {}]\n"
	for i := 1; i < 40; i++ {
		aliases += fmt.Sprintf("  %02d: &n%d [012, {00: *n%d, 01: *n%[3]d, 02: *n%[3]d}]\n", i, i, i-1)
	}
	chain := "digraph {\n"
	for i := range 5000 {
		chain += fmt.Sprintf("%d -> %d [label=00]\n", i, i+1)
	}
	for _, c := range [][2]string{
		{aliases, "aliases multiply"}, {"- 012\n- &a {00: [012, *a]}", "aliases multiply|too deep"}, {chain + "}", "too deep"},
		{strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000), "too deep"}, {strings.Repeat("- ", 100_000) + "1", "depth"},
		{"digraph " + strings.Repeat("{", 100_000), "too deep"}, {strings.Repeat("6(012:", 100_000), "too deep"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := scoreGames(t, tinyGame(), c[0])
		runtime.ReadMemStats(&after)
		if err == nil || !regexp.MustCompile(c[1]).MatchString(err.Error()) || after.TotalAlloc-before.TotalAlloc > 128<<20 {
			t.Errorf("%.40q: %v, in %d bytes", c[0], err, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

// BenchmarkReadTree gives the time and the memory for each byte of a file, at three sizes.
func BenchmarkReadTree(b *testing.B) {
	for length := 4; length <= 6; length++ {
		w := Numberley{Rules: numberley.Rules{Length: length, High: 9}}
		tree := treeOf(b, w, "first")
		for form, text := range map[string][]byte{"json": w.AppendJSON(nil, tree), "knuth": w.AppendKnuth(nil, tree)} {
			b.Run(fmt.Sprintf("%s/secrets=%d", form, w.Rules.Count()), func(b *testing.B) {
				path := filepath.Join(b.TempDir(), "tree")
				if err := os.WriteFile(path, text, 0o600); err != nil {
					b.Fatal(err)
				}
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					if _, err := numberleybench.ReadGames("file", path, w, func(string) {}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
