//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// stopWhen starts the lab, and signals it once a file matches the pattern.
func stopWhen(t *testing.T, dir, pattern string, signal os.Signal, args ...string) (code int, output string) {
	t.Helper()
	var out strings.Builder
	cmd := exec.CommandContext(t.Context(), "puzzlelab", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &out
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if found, _ := filepath.Glob(filepath.Join(dir, pattern)); found != nil {
			break
		}
	}
	_ = cmd.Process.Signal(signal)
	_ = cmd.Wait()
	return cmd.ProcessState.ExitCode(), out.String()
}

func TestCtrlCKeepsTheFinishedEntries(t *testing.T) {
	dir := t.TempDir()
	code, output := stopWhen(t, dir, "started", os.Interrupt, "run", "numberley", "--strategy", "first", "--out", "out", "--bot", "sh -c 'touch started; sleep 300'")
	doc, err := results.Load(filepath.Join(dir, "out", "results.json"))
	if code != exitInterrupted || err != nil || !doc.Incomplete || len(doc.Results) != 1 {
		t.Errorf("exit %d, %v, %+v\n%s", code, err, doc, output)
	}
}

func TestASearchResumesAfterItIsStopped(t *testing.T) {
	dir := t.TempDir()
	const optimize = "optimize --rules mastermind --digits 1-7 --state state"
	if code, output := stopWhen(t, dir, "state/*.json", os.Interrupt, strings.Fields(optimize)...); code != exitInterrupted || !strings.Contains(output, "between") || strings.Contains(output, "optimal") {
		t.Errorf("interrupted: exit %d\n%s", code, output)
	}
	stopWhen(t, dir, "state/*_2-0.json", os.Kill, strings.Fields(optimize)...)
	if output, err := shell(dir, "puzzlelab "+optimize); err != nil || !strings.Contains(output, " 11228 ") || strings.Contains(output, "not used") {
		t.Errorf("resumed: %v\n%s", err, output)
	}
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	for _, line := range []string{"solve hanoi 40", "solve buckets 1000000007 998244353 1 --steps"} {
		if output, err := shell("", "puzzlelab "+line+" | head -n 2"); err != nil || strings.Count(output, "\n") != 2 {
			t.Errorf("%s: %v\n%s", line, err, output)
		}
	}
}

func TestAFullDiskIsAnError(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("it needs /dev/full")
	}
	for _, line := range []string{"list", "--help", "score 1234 5678", "solve hanoi 30", "export", "export --out /dev/full", "run hanoi --disks 2", "run hanoi --disks 2 --format bench", "assist", "solve buckets 2 4 3"} {
		if output, _ := shell("", "puzzlelab "+line+" >/dev/full; echo $?"); !strings.HasSuffix(output, "no space left on device\n2\n") {
			t.Errorf("%s:\n%s", line, output)
		}
	}
}
