package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The test binary doubles as the command, on the PATH of all tests.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"puzzlelab": main}) }

func root(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func needPython(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") == "" {
		t.Skip("python3 is not installed")
	}
}

func TestScripts(t *testing.T) {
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
