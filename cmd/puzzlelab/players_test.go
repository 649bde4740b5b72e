//go:build linux && !purego

// These tests take long and do not depend on the kernel, so they run with only one.

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// compile returns the program of testdata/players/lowest.c.
func compile(t testing.TB) string {
	t.Helper()
	need(t, "cc")
	program := filepath.Join(t.TempDir(), "lowest")
	if out, err := exec.Command("cc", "-O2", "-o", program, "testdata/players/lowest.c").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return program
}

// lowestIn returns its source, with a mode built in.
func lowestIn(t testing.TB, mode string) string {
	t.Helper()
	source, err := os.ReadFile("testdata/players/lowest.c")
	if err != nil {
		t.Fatal(err)
	}
	return `#define MODE "` + mode + "\"\n" + string(source)
}

// running returns the command lines of the live processes that have some text in theirs.
func running(text string) (found []string) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if line, _ := os.ReadFile(file); bytes.Contains(line, []byte(text)) {
			found = append(found, string(line))
		}
	}
	return found
}

func TestEveryDialogue(t *testing.T) {
	player := compile(t)
	for _, c := range []struct {
		mode, flags, found string
		lowest             bool // it plays the games of "first"
	}{
		{"judge", "", "--reply '{placed} {misplaced}'", true},
		{"repeats", "--guesses any", "--reply '{placed} {misplaced}'", false},
		{"length", `--intro '{length}\n-1 -1'`, "--reply '{placed} {misplaced}'", true},
		{"banner", "", "--reply '{placed},{misplaced}' --guess-pattern", false},
		{"question", "", "--reply '{misplaced} {placed}'", false},
		{"left", "", "--reply '{placed} {misplaced}'", true},
		{"before", "", "--guess-pattern", true},
		{"prompts", "", "--reply '{misplaced} {placed}'", true},
		{"prompts", `--reply '{misplaced}\n{placed}'`, `--reply '{misplaced}\n{placed}'`, true},
		{"list mastermind", "--rules mastermind --intro '{colours} {length}'", "--symbols 012345", true},
		{"spaced mastermind", "--rules mastermind --intro '6 4' --symbols 012345", "--reply '{misplaced} {placed}'", true},
		{"letters mastermind", "--rules mastermind --symbols BGKRWY", "--reply '{marks:+-}'", true},
		{"among", `--guess-pattern 'try=({code})'`, "--reply '{placed} {misplaced}'", false},
	} {
		flags, _ := shellquote.Split(c.flags)
		run := []string{"run", "numberley", "--strategy", "first", "--sample", "60"}
		e := entryOf(t, slices.Concat(run, flags, []string{"--player", player + " " + c.mode})...)
		if e.Status != results.OK || e.Kind != results.Player || *e.Passed != 60 || !strings.Contains(e.Dialogue, c.found) {
			t.Fatalf("%s: %+v %+v", c.mode, e, e.Failure)
		}
		if rules := slices.Index(flags, "--rules"); rules >= 0 {
			run = append(run, flags[rules:rules+2]...)
		}
		if first := entryOf(t, run...); c.lowest && e.Digest != first.Digest {
			t.Errorf("%s takes %v, and first %v", c.mode, e.Total, first.Total)
		}
		pasted, _ := shellquote.Split(e.Dialogue)
		if again := entryOf(t, slices.Concat(run, flags, pasted, []string{"--player", player + " " + c.mode})...); again.Status != results.OK {
			t.Errorf("%s with %s: %+v", c.mode, e.Dialogue, again.Failure)
		}
	}
}

func TestPlayersOfTheLowestCandidate(t *testing.T) {
	player := compile(t)
	for rules, total := range map[string]int64{"numberley": 24813, "bulls-and-cows": 28024, "mastermind": 7471} {
		e := entryOf(t, "run", "numberley", "--rules", rules, "--strategy", "first", "--player", player+" left "+strings.TrimPrefix(rules, "numberley"))
		if e.Status != results.OK || e.Total.Int64() != total || e.NotRepeatable != "" || len(e.Detail.Tree) == 0 || e.Failures == nil {
			t.Errorf("%s: %+v %+v", rules, e.Score, e.Failure)
		}
	}
}

func TestAPlayerGoesOnAfterAFailedGame(t *testing.T) {
	e := entryOf(t, "run", "numberley", "--strategy", "first", "--player", compile(t)+" abort")
	if e.Status != results.Crashed || *e.Passed != 4513 || e.Failures[results.Crashed] != 23 || e.Score != nil || e.GivenUp != "" ||
		e.Failure.Instance != "9604" || !strings.Contains(e.Failure.Message, "< 8605\n  > 2 0") {
		t.Fatalf("%+v %+v", e, e.Failure)
	}
	replay, _ := shellquote.Split(e.Failure.Command)
	if _, messages := want(t, exitNegative, replay[1:]...); !strings.Contains(messages, "signal: aborted") {
		t.Error(messages)
	}
}

func TestPlayersAreKeptWithinLimits(t *testing.T) {
	player := compile(t)
	for _, c := range []struct{ command, flags, status, message string }{
		{player + " loop", "--bot-timeout=100ms", "timeout", "not over within 100ms"},
		{player + " flood", "--sample=2", "protocol", "floods"},
		{player + " memory", "--bot-memory=32MiB", "crashed", "32 MiB of memory"},
		{player + " repeats", "--sample=50", "illegal", "--guesses any allows it"},
		{player + " length", "--sample=50", "protocol", "printed no guess(?s).*--intro"},
		{player + " judge", "--reply={common}", "protocol", "printed no guess"},
		{player + " judge", "--first=1234", "illegal", "opens with 1023"},
		{"sh -c 'while echo 1234; do read x; done'", "--sample=50", "endless", "50 turns(?s).*--reply"},
		{"sh -c 'for i in $(seq 99); do sleep 9 & done; wait'", "--sample=2", "crashed", "64 processes"},
		{"no-such-program", "--sample=2", "crashed", "cannot start"},
	} {
		e := entryOf(t, "run", "numberley", "--strategy", "first", "--player", c.command, c.flags)
		if string(e.Status) != c.status || !regexp.MustCompile(c.message).MatchString(e.Failure.Message) || (e.GivenUp != "") != (e.Instances > 10) && *e.Passed == 0 {
			t.Errorf("%s: %+v %+v", c.command, e, e.Failure)
		}
	}
	if e := entryOf(t, "run", "numberley", "--strategy", "first", "--player", player+" stray", "--sample", "30"); e.Status != results.OK {
		t.Error(e.Failure)
	}
	if left := running(player); len(left) > 0 {
		t.Errorf("%q are left", left)
	}
}

func TestTheOrderOfTheGamesIsNotRepeated(t *testing.T) {
	player, logs := compile(t), map[string]bool{}
	for range 2 {
		path := filepath.Join(t.TempDir(), "log")
		want(t, exitDone, "run", "numberley", "--strategy", "first", "--player", player, "--sample", "30", "--threads", "1", "--bot-log", path)
		log, _ := os.ReadFile(path)
		logs[string(log)] = true
	}
	if len(logs) != 2 {
		t.Error("two runs played the secrets in the same order")
	}
}

func TestCommandsThatNeedATree(t *testing.T) {
	player := compile(t)
	games, _ := want(t, exitDone, "export", "--rules", "mastermind", "--player", player+" judge mastermind")
	if first, _ := want(t, exitDone, "export", "--rules", "mastermind", "--strategy", "first"); games != first {
		t.Error("the player's games are not those of first")
	}
	for _, command := range []string{"export", "explain"} {
		if _, messages := want(t, exitTrouble, command, "--rules", "mastermind", "--player", player+" question mastermind"); !strings.Contains(messages, "form no tree") {
			t.Error(messages)
		}
	}
}
