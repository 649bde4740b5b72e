//go:build linux && !purego

// These tests take long and do not depend on the kernel, so they run with only one.

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/gate"
	"github.com/puzzlelab/puzzlelab/cmd/puzzlelab/internal/revisions"
)

// A solver is a bot for a game of one digit, with ways to be worse. Its work is measured
// in CPU time, so that the differences are the same on any machine.
type solver struct{ wasted, startMs, answerMs, megabytes int }

func (s solver) inC() string {
	return fmt.Sprintf(`#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
static void work(int ms) { for (clock_t end = clock() + ms * CLOCKS_PER_SEC / 1000; clock() < end;) {} }
int main(void) {
    char line[999], *volatile memory = malloc(%[4]d << 20);
    memset(memory, 1, %[4]d << 20);
    work(%[2]d);
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] != 'g') continue;
        int turn = (strlen(line) - 6) / 6 - %[1]d;
        work(%[3]d);
        printf("%%d\n", turn < 0 ? 1 : turn + 1);
        fflush(stdout);
    }
}
`, s.wasted, s.startMs, s.answerMs, s.megabytes)
}

func (s solver) inPython() string {
	return fmt.Sprintf(`import sys, time
def work(ms):
    end = time.process_time() + ms / 1000
    while time.process_time() < end:
        pass
memory = b"x" * (%[4]d << 20)
work(%[2]d)
for line in sys.stdin:
    if line.startswith("guess"):
        work(%[3]d)
        print(max(len(line.split()) // 2 - %[1]d, 0) + 1)
`, s.wasted, 2*s.startMs, 2*s.answerMs, 2*s.megabytes)
}

// A repository is a new git repository, which is the current folder for the rest of a test.
type repository struct {
	*testing.T
	dir string
}

func newRepository(t *testing.T) repository {
	t.Helper()
	need(t, "git", "cc", "python3")
	r := repository{t, t.TempDir()}
	t.Chdir(r.dir)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	r.git("init", "-q")
	r.write(".gitignore", "solver\n")
	return r
}

func (r repository) git(args ...string) string {
	r.Helper()
	out, err := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"}, args...)...).CombinedOutput()
	if err != nil {
		r.Fatalf("%v: %s", err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r repository) write(name, text string) {
	r.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		r.Fatal(err)
	}
}

func (r repository) commit(name, text, subject string) (hash string) {
	r.Helper()
	r.write(name, text)
	r.git("add", "-A")
	r.git("commit", "-qm", subject)
	return r.git("rev-parse", "HEAD")
}

// snapshot lists every file, git's own too, with its size and time.
func (r repository) snapshot() (list string) {
	_ = filepath.Walk(r.dir, func(path string, info os.FileInfo, _ error) error {
		list += fmt.Sprintln(path, info.Size(), info.ModTime())
		return nil
	})
	return list
}

// The threshold is far from every planted change, and from none, so that noise decides nothing.
const smallGame = "numberley --length 1 --digits 1-3 --threshold 80"

func TestCheckingAgainstARevision(t *testing.T) {
	r, good := newRepository(t), solver{0, 10, 1, 4}
	for file, language := range map[string]struct {
		write   func(solver) string
		comment string
		flags   []string
	}{
		"solver.c":  {solver.inC, "// a comment\n", []string{"--build", "cc -O2 -o solver solver.c", "--bot", "./solver"}},
		"solver.py": {solver.inPython, "# a comment\n", []string{"--bot", "python3 " + filepath.Join(r.dir, "solver.py")}},
	} {
		r.commit(file, language.write(good), "Add a solver")
		for failing, s := range map[string]solver{"": good, "total": {1, 10, 1, 4}, "CPU time": {0, 10, 15, 4}, "CPU time ": {0, 90, 1, 4}, "peak memory": {0, 10, 1, 60}} {
			r.write(file, language.write(s)+language.comment)
			before := r.snapshot()
			out, messages := want(t, -1, append(strings.Fields("check --against-rev HEAD --format json "+smallGame), language.flags...)...)
			var v gate.Verdict
			if err := json.Unmarshal([]byte(out), &v); err != nil {
				t.Fatal(messages)
			}
			failed := ""
			for _, f := range v.Findings {
				if f.Level == gate.Fail {
					failed += f.Figure + ";"
				}
			}
			if v.Passed != (failing == "") || !strings.Contains(failed, strings.TrimSpace(failing)) || v.Passed != strings.Contains(out, "could have detected") {
				t.Errorf("%s with %+v should fail on %q:\n%s", file, s, failing, out)
			}
			if r.snapshot() != before {
				t.Error("the repository has changed")
			}
		}
	}
}

func TestARandomOrSlowSolverAgainstARevision(t *testing.T) {
	source := lowestIn(t, "question")
	r := newRepository(t)
	r.commit("solver.c", source, "Add a random player")
	args := []string{"check", "--against-rev", "HEAD", "--sample", "400", "--build", "cc -O2 -o solver solver.c", "--player", "./solver", "--threshold", "200", "--budget", "1s", "--format", "markdown"}
	if out, _ := want(t, exitDone, args...); !strings.Contains(out, "| mean ") || !strings.Contains(out, "timed on a seeded sample") || !strings.Contains(out, "only on a sample") {
		t.Error(out)
	}
	r.write("solver.c", strings.Replace(source, "int kept = 0;", "if (turn == 1) continue;\nint kept = 0;", 1))
	if out, _ := want(t, exitNegative, args...); !regexp.MustCompile(`fail .*\| mean `).MatchString(out) {
		t.Error(out)
	}
}

func TestTroubleWithRevisions(t *testing.T) {
	r := newRepository(t)
	r.commit("solver.c", "nonsense", "Begin")
	r.commit("solver.c", solver{}.inC(), "Add a solver")
	trouble := func(pattern string, args ...string) {
		t.Helper()
		if _, messages := want(t, exitTrouble, append(args, "--length", "1", "--bot", "./solver")...); !regexp.MustCompile(pattern).MatchString(messages) {
			t.Errorf("%q: %s", args, messages)
		}
	}
	trouble("is unknown here", "check", "--against-rev", "nowhere")
	trouble("does not build(?s).*nonsense", "check", "--against-rev", "HEAD~", "--build", "cc -o solver solver.c")
	trouble("--build", "check", "--against-rev", "HEAD")
	r.write("solver", "#!/bin/sh\n")
	trouble("has no ./solver.*--build", "check", "--against-rev", "HEAD")
	trouble("nothing to compare.*fails at", "check", "--against-rev", "HEAD", "--build", "cp /bin/false solver")
	trouble("is no range", "history", "HEAD")
	trouble("older commit first", "history", "HEAD..HEAD~")
	trouble("works at none", "history", "HEAD~..HEAD", "--build", "false")
	clone := t.TempDir()
	r.git("clone", "-q", "--depth", "1", "file://"+r.dir, clone)
	t.Chdir(clone)
	trouble("shallow clone.*--unshallow", "check", "--against-rev", "HEAD~")
	t.Chdir(t.TempDir())
	trouble("within the solver's git repository", "check", "--against-rev", "HEAD")
}

func TestHistory(t *testing.T) {
	r, s := newRepository(t), solver{0, 5, 0, 1}
	var hashes []string
	for i := range 16 {
		s.wasted, s.startMs = min(i/5, 1), 5+45*(i/11)
		text := s.inC() + fmt.Sprintf("// commit %d\n", i)
		if i == 7 {
			text = "nonsense"
		}
		hashes = append(hashes, r.commit("solver.c", text, fmt.Sprint("Commit <", i, ">")))
	}
	log, before := filepath.Join(t.TempDir(), "builds"), r.snapshot()
	args := append(strings.Fields("history "+smallGame+" HEAD~15..HEAD --format json --bot ./solver --build"), "echo >>"+log+" && cc -o solver solver.c")
	history := func(more ...string) (h revisions.History, messages string) {
		out, messages := want(t, exitDone, append(args, more...)...)
		if err := json.Unmarshal([]byte(out), &h); err != nil {
			t.Fatal(err)
		}
		return h, messages
	}

	// An interrupted run, which the next one resumes.
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		for builds, _ := os.ReadFile(log); len(builds) < 4 && ctx.Err() == nil; builds, _ = os.ReadFile(log) {
			time.Sleep(5 * time.Millisecond)
		}
	}()
	if code := newLab(nil, new(bytes.Buffer), new(bytes.Buffer)).main(ctx, args); code != exitInterrupted {
		t.Fatal(code)
	}
	out := t.TempDir()
	h, messages := history("--out", out)
	steps := ""
	for i, p := range h.Commits {
		if p.Steps != nil || p.Skipped != "" {
			steps += fmt.Sprint(i, p.Steps)
		}
	}
	if builds := len(read(t, log)); len(h.Commits) != 16 || steps != "5 [worse]7 []11 [slower]" || !strings.Contains(messages, "resuming") || builds > 18 {
		t.Errorf("%d commits after %d builds, with the steps %s\n%s", len(h.Commits), builds, steps, messages)
	}
	if !strings.Contains(read(t, out, "history-time.svg"), "slower") || !strings.Contains(read(t, out, "history-total.svg"), "worse") {
		t.Error("the charts do not mark the steps")
	}
	if h, _ = history("--find"); h.FirstWorse == nil || *h.FirstWorse != hashes[5] || h.FirstSlower == nil || *h.FirstSlower != hashes[11] || len(h.Commits) > 11 {
		t.Errorf("%+v", h)
	}
	if h, _ = history("--points", "3"); len(h.Commits) != 3 || h.Commits[2].Hash != hashes[15] || h.FirstWorse != nil || r.snapshot() != before {
		t.Errorf("%+v", h)
	}
}

func TestTimeCountsInASandbox(t *testing.T) {
	needSandbox(t)
	r := newRepository(t)
	r.commit("solver.c", solver{0, 10, 0, 1}.inC(), "Add a solver")
	r.write("solver.c", solver{0, 90, 0, 1}.inC())
	for _, flags := range [][]string{
		{"--sandbox", "--bot", "./solver"},
		{"--sandbox", "--player", "sh -c 'echo guess | ./solver >/dev/null; for guess in 1 2 3 3; do echo $guess; read -r reply; done'"}, // it never ends by itself
	} {
		args := append(strings.Fields("check --against-rev HEAD "+smallGame), append(flags, "--build", "cc -o solver solver.c")...)
		if out, _ := want(t, exitNegative, args...); !regexp.MustCompile(`fail .* CPU time`).MatchString(out) {
			t.Error(out)
		}
	}
}
