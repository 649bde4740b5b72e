package programs_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/labtest"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// The test binary is its own bot, when its first argument is "bot".
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "bot" {
		beBot(os.Args[2])
		return
	}
	m.Run()
}

func smallGame() bench.Numberley { return bench.Numberley{Rules: numberley.Rules{Length: 3, High: 4}} }

func beBot(manner string) {
	forever := func(f *os.File, text string) {
		for text = strings.Repeat(text, 1<<12); ; {
			_, _ = f.WriteString(text)
		}
	}
	asked := 0
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Fields(lines.Text())
		if words[0] == "buckets" {
			fmt.Println("impossible")
		}
		if words[0] != "guess" {
			continue
		}
		p := smallGame().Rules.Start()
		for i := 1; i < len(words); i += 2 {
			guess, _ := numberley.ParseCode(words[i])
			reply, _ := numberley.CommonPlaced.Parse(words[i+1])
			p = p.After(guess, reply)
		}
		answer := p.Candidates[0].String()
		switch asked++; {
		case manner == "untidy":
			answer = "# thinking\r\n\r\n  " + answer + " \r\n# done\r"
		case manner == "stateful":
			answer = p.Candidates[asked%len(p.Candidates)].String()
		case manner == "stubborn":
			answer = "123"
		case manner == "twice":
			answer += "\n" + answer
		case asked < 3:
		case manner == "crashes":
			fmt.Fprintln(os.Stderr, "Traceback: oops")
			os.Exit(3)
		case manner == "stalls":
			time.Sleep(time.Hour)
		case manner == "unreadable":
			answer = "hello"
		case manner == "illegal":
			answer = "112"
		case manner == "floods":
			forever(os.Stdout, "1")
		case manner == "comments":
			forever(os.Stdout, "# so much to say\n")
		case manner == "shouts":
			forever(os.Stderr, "noise\n")
		}
		fmt.Println(answer)
	}
	switch manner {
	case "farewell":
		fmt.Println("bye")
	case "lingers":
		time.Sleep(time.Hour)
	}
}

func self(manner string) outside.Spec {
	return outside.Spec{Kind: outside.Bot, Name: "b", Words: []string{os.Args[0], "bot", manner}}
}

func strategiesOf(t testing.TB, w bench.Workload, b outside.Spec) []harness.Strategy {
	t.Helper()
	program, err := programs.Open(b, w)
	if err != nil {
		t.Fatal(err)
	}
	return []harness.Strategy{program.Strategy()}
}

func evaluate(ctx context.Context, t testing.TB, w bench.Workload, b outside.Spec) results.Entry {
	t.Helper()
	doc, _ := bench.Run(ctx, harness.Jobs(w, strategiesOf(t, w, b)), bench.Options{Seed: 5})
	if len(doc.Results) == 0 {
		return results.Entry{}
	}
	return doc.Results[0]
}

func TestWellBehavedBots(t *testing.T) {
	doc, _ := bench.Run(t.Context(), harness.Jobs(smallGame(), bench.BuiltIn().Strategies(), "first"), bench.Options{})
	for _, manner := range []string{"plain", "untidy", "lingers"} {
		var log strings.Builder
		b := self(manner)
		b.Log = &log
		e := evaluate(t.Context(), t, smallGame(), b)
		if e.Status != results.OK || e.Digest != doc.Results[0].Digest || e.Kind != results.Bot || e.Work != 0 || len(e.Samples) != 1 || e.NotRepeatable != "" {
			t.Fatalf("%s: %+v, %+v", manner, e, e.Failure)
		}
		if want := "b > rules length=3 digits=01234 repeats=no leading-zero=no guesses=legal seed=5\nb > guess\n"; !strings.HasPrefix(log.String(), want) || !strings.Contains(log.String(), "b < 102\n") {
			t.Errorf("%s: the log starts %.200q", manner, log.String())
		}
	}
}

func TestABotWithStateIsNotRepeatable(t *testing.T) {
	if e := evaluate(t.Context(), t, smallGame(), self("stateful")); e.Status != results.OK || !strings.Contains(e.NotRepeatable, "seed") {
		t.Errorf("%+v", e)
	}
}

func TestMisbehavingBots(t *testing.T) {
	for manner, want := range map[string][]string{
		"missing":    {"crashed", "cannot start"},
		"crashes":    {"crashed", "exit status 3", "question: guess 102", "Traceback: oops", "still fit", "keeps state"},
		"stalls":     {"timeout", "flush", "--bot-timeout", "--first"},
		"unreadable": {"protocol", "answer: hello", "not a digit"},
		"illegal":    {"illegal", "answer: 112", "repeats the digit"},
		"stubborn":   {"endless"},
		"twice":      {"protocol", "nobody asked"},
		"farewell":   {"protocol", `"bye"`},
		"floods":     {"protocol", "floods its output"},
		"comments":   {"protocol", "floods its output"},
		"shouts":     {"protocol", "floods its standard error", "noise"},
	} {
		t.Run(manner, func(t *testing.T) {
			b := self(manner)
			switch manner {
			case "missing":
				b.Words = []string{"./no-such-bot"}
			case "stalls":
				b.Timeout = 2 * time.Second
			}
			e := evaluate(t.Context(), t, smallGame(), b)
			if string(e.Status) != want[0] || e.Kind != results.Bot || !strings.Contains(e.Failure.Command, "--bot") {
				t.Fatalf("status %s, want %s: %+v", e.Status, want[0], e.Failure)
			}
			for _, part := range want[1:] {
				if !strings.Contains(e.Failure.Message, part) {
					t.Errorf("the message %q lacks %q", e.Failure.Message, part)
				}
			}
		})
	}
}

func TestStarterBots(t *testing.T) {
	labtest.Slow(t)
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") == "" {
		t.Skip("python3 is not installed")
	}
	for _, c := range []struct {
		w    bench.Workload
		want int64
	}{
		{bench.Numberley{Rules: numberley.Numberley()}, 24813},
		{bench.Numberley{Rules: numberley.Mastermind()}, 7471},
		{bench.Hanoi{Disks: 16, Pegs: 3}, 65535},
		{bench.Hanoi{Disks: 4, Pegs: 4}, 15},
		{bench.Hanoi{Disks: 1, Pegs: 3, Pairs: true}, 6},
		{bench.BucketSweep{MaxSize: 3}, 66},
	} {
		e := evaluate(t.Context(), t, c.w, outside.Spec{Kind: outside.Bot, Name: "starter", Words: []string{"python3", "../../../scripts/bots/" + c.w.Puzzle() + ".py"}})
		if e.Status != results.OK || e.Total.Int64() != c.want || e.NotRepeatable != "" {
			t.Errorf("%s: %+v, %+v; want the total %d", c.w.Label(), e.Score, e.Failure, c.want)
		}
	}
}

func TestAStalledBotIsWaitedForOnce(t *testing.T) {
	b := self("plain") // it ignores questions about Hanoi
	b.Timeout = 200 * time.Millisecond
	towers := bench.Hanoi{Pegs: 3}.Sizes(1, 3)
	jobs, _ := harness.Plan(towers, strategiesOf(t, towers[0], b))
	doc, _ := bench.Run(t.Context(), jobs, bench.Options{})
	if first, last := doc.Results[0], doc.Results[2]; first.Status != results.Timeout || last.Status != results.Skipped || last.Kind != results.Bot {
		t.Errorf("%+v, and then %+v", first, last)
	}
}

func TestAWrongBotIsShownItsFirstInstance(t *testing.T) {
	if e := evaluate(t.Context(), t, bench.BucketSweep{MaxSize: 5}, self("plain")); e.Status != results.Wrong || e.Failure.Instance != "1 1 1 one" {
		t.Errorf("%s: %+v", e.Status, e.Failure)
	}
}
