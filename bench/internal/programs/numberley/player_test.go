//go:build linux && !purego

// These tests take long and do not depend on the kernel, so they run with only one.

package numberley_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/labtest"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A trial is a player on some secrets.
type trial struct {
	bench.Numberley // Numberley itself, if it has no rules
	outside.Settings
	sample  int64
	threads int
}

func (c trial) evaluate(t testing.TB, strategies ...harness.Strategy) results.Entry {
	t.Helper()
	var w bench.Workload = c.Numberley
	if c.sample > 0 {
		w, _ = harness.Sample(w, c.sample, 1)
	}
	doc, err := bench.Run(t.Context(), harness.Jobs(w, strategies), bench.Options{Count: 1, Seed: 1, Detail: true, Threads: c.threads})
	if err != nil {
		t.Fatal(err)
	}
	return doc.Results[0]
}

func (c trial) run(t testing.TB, command string) results.Entry {
	t.Helper()
	c.Rules = cmp.Or(c.Rules, numberley.Numberley())
	source, err := outside.Parse(outside.Player, "p="+command)
	source.Settings = c.Settings
	strategies, sourceErr := bench.StrategiesFrom(c.Numberley, []outside.Spec{source})
	if err := cmp.Or(err, sourceErr); err != nil {
		t.Fatal(err)
	}
	return c.evaluate(t, strategies...)
}

// first returns the entry of the built-in guesser of the lowest candidate.
func (c trial) first(t testing.TB) results.Entry {
	t.Helper()
	c.Rules = cmp.Or(c.Rules, numberley.Numberley())
	return c.evaluate(t, bench.BuiltIn().Strategies()[0])
}

func dialogueOf(flags string) (d outside.Hints) {
	words, _ := shellquote.Split(flags)
	for flag := range slices.Chunk(words, 2) {
		if flag[0] == "--intro" {
			d.Intro = &flag[1]
		} else {
			*map[string]*string{"--reply": &d.Reply, "--symbols": &d.Symbols, "--guess-pattern": &d.GuessPattern}[flag[0]] = flag[1]
		}
	}
	return d
}

func lowest(t testing.TB) string { return labtest.Compile(t, labtest.Lowest("judge")) }

func TestEveryDialogue(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	player := lowest(t)
	for _, c := range []struct {
		mode, flags, found string
		lowest             bool // it plays the games of "first"
	}{
		{"judge", "", "--reply '{placed} {misplaced}'", true},
		{"repeats", "", "--reply '{placed} {misplaced}'", false},
		{"length", `--intro '{length}\n-1 -1'`, "--reply '{placed} {misplaced}'", true},
		{"banner", "", "--reply '{placed},{misplaced}'", false},
		{"question", "", "--reply '{misplaced} {placed}'", false},
		{"left", "", "--reply '{placed} {misplaced}'", true},
		{"before", "", "--reply '{placed} {misplaced}'", true},
		{"prompts", "", "--reply '{misplaced} {placed}'", true},
		{"prompts", `--reply '{misplaced}\n{placed}'`, `--reply '{misplaced}\n{placed}'`, true},
		{"list mastermind", "--intro '{colours} {length}'", "--symbols 012345", true},
		{"spaced mastermind", "--intro '6 4' --symbols 012345", "--reply '{misplaced} {placed}'", true},
		{"letters mastermind", "--symbols BGKRWY", "--reply '{marks:+-}'", true},
		{"among", `--guess-pattern 'try=({code})'`, "--reply '{placed} {misplaced}'", false},
	} {
		game := trial{sample: 60}
		game.Rules, game.Hints = numberley.Numberley(), dialogueOf(c.flags)
		if strings.HasSuffix(c.mode, "mastermind") {
			game.Rules = numberley.Mastermind()
		} else if c.mode == "repeats" {
			game.Rules.Guesses = numberley.Any
		}
		e := game.run(t, player+" "+c.mode)
		if e.Status != results.OK || e.Kind != results.Player || *e.Passed != 60 || !strings.Contains(e.Dialogue, c.found) {
			t.Fatalf("%s: %+v %+v", c.mode, e, e.Failure)
		}
		if first := game.first(t); c.lowest && e.Digest != first.Digest {
			t.Errorf("%s takes %v, and first %v", c.mode, e.Total, first.Total)
		}
		game.Hints = dialogueOf(e.Dialogue)
		if again := game.run(t, player+" "+c.mode); again.Status != results.OK {
			t.Errorf("%s with %s: %+v", c.mode, e.Dialogue, again.Failure)
		}
	}
}

func TestPlayersOfTheLowestCandidate(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	player := lowest(t)
	for _, preset := range numberley.Presets() {
		total := map[string]int64{"numberley": 24813, "bulls-and-cows": 28024, "mastermind": 7471}[preset.Name]
		e := trial{Numberley: bench.Numberley{Rules: preset.Rules}}.run(t, player+" left "+strings.TrimPrefix(preset.Name, "numberley"))
		if e.Status != results.OK || e.Total.Int64() != total || e.NotRepeatable != "" || len(e.Detail.Tree) == 0 || e.Failures == nil {
			t.Errorf("%s: %+v %+v", preset.Name, e.Score, e.Failure)
		}
	}
}

func TestPlayersAreKeptWithinLimits(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	player := lowest(t)
	var quick, small, misinformed, opened trial
	quick.Timeout, small.Memory, misinformed.Hints.Reply, opened.First = 100*time.Millisecond, 32<<20, "{common}", numberley.NewCode(1, 2, 3, 4)
	for _, c := range []struct {
		command string
		trial
		status, message string
	}{
		{player + " loop", quick, "timeout", "not over within 100ms"},
		{player + " flood", trial{sample: 2}, "protocol", "floods"},
		{player + " memory", small, "crashed", "32 MiB of memory"},
		{player + " repeats", trial{sample: 50}, "illegal", "--guesses any allows it"},
		{"sh -c 'while read -r line; do echo What; done'", trial{sample: 50}, "protocol", "printed no guess(?s).*--intro"},
		{player + " judge", misinformed, "protocol", "printed no guess"},
		{player + " judge", opened, "illegal", "opens with 1023"},
		{"sh -c 'while echo 1234; do read x; done'", trial{sample: 50}, "endless", "50 turns(?s).*--reply"},
		{"sh -c 'for i in $(seq 99); do sleep 9 & done; wait'", trial{sample: 2}, "crashed", "64 processes"},
		{"no-such-program", trial{sample: 2}, "crashed", "cannot start"},
	} {
		e := c.run(t, c.command)
		if string(e.Status) != c.status || !regexp.MustCompile(c.message).MatchString(e.Failure.Message) || (e.GivenUp != "") != (e.Instances > 10) && *e.Passed == 0 {
			t.Errorf("%s: %+v %+v", c.command, e, e.Failure)
		}
	}
	if e := (trial{sample: 30}).run(t, player+" stray"); e.Status != results.OK {
		t.Error(e.Failure)
	}
	if left := labtest.Running(player); len(left) > 0 {
		t.Errorf("%q are left", left)
	}
}

func TestTheOrderOfTheGamesIsNotRepeated(t *testing.T) {
	t.Parallel()
	player, logs := lowest(t), map[string]bool{}
	for range 2 {
		var log strings.Builder
		if e := (trial{Settings: outside.Settings{Log: &log}, sample: 30, threads: 1}).run(t, player); e.Status != results.OK {
			t.Fatal(e.Failure)
		}
		logs[log.String()] = true
	}
	if len(logs) != 2 {
		t.Error("two runs played the secrets in the same order")
	}
}
