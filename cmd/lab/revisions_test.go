//go:build linux && !purego

// These tests take long and do not depend on the kernel, so they run with only one.

package lab

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/cmd/lab/internal/revisions"
	"github.com/puzzlelab/puzzlelab/internal/labtest"
)

// inRepository makes a repository with a commit for each text of solver.c, and changes into it.
func inRepository(t *testing.T, texts ...string) (dir string) {
	t.Helper()
	labtest.Need(t, "cc")
	dir = labtest.Folder(t, map[string]string{".gitignore": "solver\n"})
	t.Chdir(dir)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	labtest.Git(t, dir, "init", "-q")
	for i, text := range texts {
		writeFile(t, "solver.c", text)
		labtest.Git(t, dir, "add", "-A")
		labtest.Git(t, dir, "commit", "-qm", fmt.Sprint("Commit <", i, ">"))
	}
	return dir
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// counter returns a player for one digit that first wastes some guesses and some time.
func counter(wasted, milliseconds int) string {
	return fmt.Sprintf(`#include <stdio.h>
#include <time.h>
int main(void) {
    while (clock() < %d * CLOCKS_PER_SEC / 1000) {}
    for (int guess = 1 - %d, placed = 0; !placed; guess++)
        if (printf("%%d\n", guess < 1 ? 1 : guess), scanf("%%d %%*d", &placed) != 1) break;
}`, milliseconds, wasted)
}

func TestRevisionsFromTheCommandLine(t *testing.T) {
	labtest.Slow(t)
	inRepository(t, counter(0, 2), counter(1, 15))
	run := func(code int, line string) string {
		out, _ := want(t, code, append(strings.Fields(line+" --length 1 --digits 1-3 --threshold 80 --player ./solver --build"), "cc -o solver solver.c")...)
		return out
	}
	if out := run(exitNegative, "check --against-rev HEAD~ --format markdown"); !regexp.MustCompile(`fail .*\| total `).MatchString(out) {
		t.Error(out)
	}
	dir := t.TempDir()
	out := run(exitDone, "history HEAD~..HEAD --find --format json --out "+dir)
	var h revisions.History
	if err := json.Unmarshal([]byte(out), &h); err != nil || h.FirstWorse == nil || h.FirstSlower == nil || !strings.Contains(out, "Commit <1>") {
		t.Error(err, out)
	}
	if !strings.Contains(labtest.Read(t, dir, "history-time.svg"), "slower") || !strings.Contains(labtest.Read(t, dir, "history-total.svg"), "worse") {
		t.Error("the charts do not mark the steps")
	}
}

func TestTroubleWithRevisions(t *testing.T) {
	dir := inRepository(t, "nonsense", counter(0, 0))
	trouble := func(pattern string, args ...string) {
		t.Helper()
		if _, messages := want(t, exitTrouble, append(args, "--length", "1", "--bot", "./solver")...); !regexp.MustCompile(pattern).MatchString(messages) {
			t.Errorf("%q: %s", args, messages)
		}
	}
	trouble("is unknown here", "check", "--against-rev", "nowhere")
	trouble("does not build(?s).*nonsense", "check", "--against-rev", "HEAD~", "--build", "cc -o solver solver.c")
	writeFile(t, "solver.c", counter(0, 1))
	trouble("--build", "check", "--against-rev", "HEAD")
	writeFile(t, "solver", "#!/bin/sh\n")
	trouble("has no ./solver.*--build", "check", "--against-rev", "HEAD")
	trouble("nothing to compare.*fails at", "check", "--against-rev", "HEAD", "--build", "cp /bin/false solver")
	trouble("is no range", "history", "HEAD")
	trouble("older commit first", "history", "HEAD..HEAD~")
	trouble("works at none", "history", "HEAD~..HEAD", "--build", "false")
	clone := t.TempDir()
	labtest.Git(t, dir, "clone", "-q", "--depth", "1", "file://"+dir, clone)
	t.Chdir(clone)
	trouble("shallow clone.*--unshallow", "check", "--against-rev", "HEAD~")
	t.Chdir(t.TempDir())
	trouble("within the solver's git repository", "check", "--against-rev", "HEAD")
}
