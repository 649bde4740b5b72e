package trace

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/formats/dot"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// textOf returns a trace as text, once its drawing has been seen to parse.
func textOf(t *testing.T, trace Trace) string {
	t.Helper()
	var text, drawing strings.Builder
	_, _ = trace.WriteText(&text), trace.WriteDOT(&drawing)
	if _, err := dot.ParseString(drawing.String()); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestHanoiTracesAreWhatTheSolversDo(t *testing.T) {
	traced := 0
	for _, s := range hanoi.Strategies() {
		for disks := 1; disks <= 5; disks++ {
			tower, _ := hanoi.Tower(disks, 3)
			trace, err := Hanoi(t.Context(), s, tower)
			if err != nil {
				continue
			}
			traced++
			var moves []string
			_ = bench.PlayHanoi(context.Background(), s, tower, bench.Options{}, func(m hanoi.Move, disk int, _ hanoi.Board) error {
				moves = append(moves, fmt.Sprintf("%d: disk %d %s -> %s", len(moves)+1, disk, m.From(), m.To()))
				return nil
			})
			doc, _ := bench.Run(context.Background(), harness.Jobs(bench.Hanoi{Disks: disks, Pegs: 3}, bench.BuiltIn().Strategies(), s.Name), bench.Options{Count: 1})
			text := textOf(t, trace)
			if s.Name == "bfs" {
				if !regexp.MustCompile(fmt.Sprintf(`(?s)level %d: [^:]*%s\*[^:]*$`, len(moves), tower.From)).MatchString(text) {
					t.Error(text)
				}
			} else if shown := regexp.MustCompile(`\d+: disk \d+ . -> .`).FindAllString(text, -1); fmt.Sprint(shown) != fmt.Sprint(moves) ||
				s.Name != "iterative" && s.Name != "frame-stewart" && !strings.Contains(text, fmt.Sprintf("It makes %d ", doc.Results[0].Work)) {
				t.Errorf("%s makes %q with the work %d:\n%s", s.Name, moves, doc.Results[0].Work, text)
			}
		}
	}
	if traced < 25 {
		t.Errorf("%d traces", traced)
	}
}

func TestBucketTracesEndInTheSolversAnswer(t *testing.T) {
	for i := range int64(2 * 9 * 9 * 9) {
		p := buckets.Problem{One: 1 + i%9, Two: 1 + i/9%9, Goal: 1 + i/81%9, Start: buckets.Bucket(i / 729)}
		a, _ := buckets.Strategies()[0].New().Solve(context.Background(), p)
		for kind, pattern := range map[buckets.Trace]string{buckets.Calculating: `actions = (.* = )?%v\n$`, buckets.Searching: `level %v: .*\)\*.*\nEach`} {
			trace, err := Buckets(t.Context(), buckets.Traced(kind), p)
			if text := textOf(t, trace); err != nil || a.Possible != regexp.MustCompile(fmt.Sprintf(pattern, a.Actions)).MatchString(text) || !a.Possible && strings.Contains(text, ")*") {
				t.Fatalf("%v: the answer is %v: %v\n%s", p, a, err, text)
			}
		}
	}
}

func TestAGreedyGuessersChoiceHeadsItsTrace(t *testing.T) {
	w := bench.Numberley{Rules: numberley.Mastermind()}
	for _, s := range guessers.Strategies()[2:6] {
		var game numberley.History
		_ = w.Play(context.Background(), s, numberley.NewCode(3, 6, 3, 2), bench.Options{}, func(turn numberley.Turn, _ int) { game = append(game, turn) })
		trace, err := Numberley(context.Background(), s.Name, s.Formula, w.Rules, w.Notation, game)
		if err != nil || len(trace.Root.Below) != len(game) || len(game) == 0 {
			t.Fatal(s.Name, err)
		}
		for i, turn := range trace.Root.Below {
			if !strings.HasPrefix(turn.Below[0].Text, "> "+game[i].Guess.String()) {
				t.Error(textOf(t, trace))
			}
		}
	}
}
