package lab

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/labtest"
)

// The test binary doubles as the command, on the PATH of all tests.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "puzzlelab" {
		labtest.BypassShims()
	}
	testscript.Main(m, map[string]func(){"puzzlelab": func() { Main(bench.Lineup{}) }})
}

func root(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root(t))
			env.Setenv("HOME", os.Getenv("HOME"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits CODE PATTERN ARGS... runs puzzlelab and checks its exit code and its output.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				code := 0
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("puzzlelab", args[2:]...)); ok {
					code = exit.ExitCode()
				}
				output := ts.ReadFile("stderr")
				if code != exitTrouble {
					output += ts.ReadFile("stdout")
				}
				if strconv.Itoa(code) != args[0] || !regexp.MustCompile("(?m)"+args[1]).MatchString(output) || strings.Contains(output, "goroutine ") {
					ts.Fatalf("exit %d, want %s and a match for %q", code, args[0], args[1])
				}
			},
		},
	})
}

// want runs a command line, and checks its exit code unless that is negative.
func want(t testing.TB, code int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, messages bytes.Buffer
	if got := newLab(nil, &out, &messages).main(context.Background(), args); got != code && code >= 0 {
		t.Fatalf("%q: exit %d, want %d\n%s%s", args, got, code, &out, &messages)
	}
	return out.String(), messages.String()
}

// entryOf runs a command line, and returns the last entry of its results.
func entryOf(t testing.TB, args ...string) results.Entry {
	t.Helper()
	out, messages := want(t, -1, append(args, "--format", "json")...)
	doc, err := results.Decode([]byte(out))
	if err != nil {
		t.Fatalf("%q: %v\n%s", args, err, messages)
	}
	return doc.Results[len(doc.Results)-1]
}
