// Package labtest sets up what the tests of several packages need: files, programs and repositories.
package labtest

import (
	_ "embed"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/process"
)

// Need skips a test if a program is not installed, except in CI.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, name := range programs {
		if _, err := exec.LookPath(name); err != nil && os.Getenv("CI") == "" {
			t.Skip(name + " is not installed")
		}
	}
}

// Slow skips a test under `make test`, which runs only the quick ones.
func Slow(t testing.TB) {
	t.Helper()
	if os.Getenv("PUZZLELAB_QUICK") != "" {
		t.Skip("it is slow: `make test-all` runs it")
	}
}

// Sandbox is Need for a sandbox, which it returns.
func Sandbox(t testing.TB) *process.Sandbox {
	t.Helper()
	sandbox, err := process.NewSandbox(t.Context())
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	check(t, err)
	return sandbox
}

// BypassShims puts the real python3 first on PATH. A version manager's script in its place takes ten
// times as long to start.
func BypassShims() {
	if path, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output(); err == nil {
		_ = os.Setenv("PATH", filepath.Dir(string(path))+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Folder writes files into a new folder.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		check(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
	}
	return dir
}

// Read returns the text of a file.
func Read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(data)
}

// Run runs a command in a folder, and returns what it prints.
func Run(t testing.TB, dir string, command ...string) string {
	t.Helper()
	Need(t, command[0])
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", command, err, output)
	}
	return strings.TrimSpace(string(output))
}

// Git is Run for git, with an author.
func Git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	git := strings.Fields("git -c user.name=test -c user.email=test@example.com -c commit.gpgSign=false")
	return Run(t, dir, append(git, args...)...)
}

//go:embed testdata/lowest.c
var lowest string

// Lowest returns the source of a player that guesses the lowest candidate, with one of its modes built in.
func Lowest(mode string) string { return `#define MODE "` + mode + "\"\n" + lowest }

// Compile returns the path of a program made from C.
func Compile(t testing.TB, source string) string {
	t.Helper()
	dir := Folder(t, map[string]string{"main.c": source})
	const cc = "cc -O2 -pthread -o player main.c"
	Need(t, "cc")
	Run(t, dir, "sh", "-c", cc+" -static || "+cc) // a static program starts in half the time
	return filepath.Join(dir, "player")
}

// Running returns the command lines of the live processes that have some text in theirs.
func Running(text string) (found []string) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if line, _ := os.ReadFile(file); strings.Contains(string(line), text) {
			found = append(found, string(line))
		}
	}
	return found
}
