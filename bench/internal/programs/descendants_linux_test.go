package programs_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Errorf("still waiting for %s", what)
			return
		}
	}
}

func TestNoDescendantOutlivesAnInterruptedRun(t *testing.T) {
	file := filepath.Join(t.TempDir(), "pids")
	pids := func() []string {
		text, _ := os.ReadFile(file)
		return strings.Fields(string(text))
	}
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		eventually(t, "the bot to start", func() bool { return len(pids()) == 3 })
		cancel()
	}()
	script := `sleep 300 & echo $! $$ >>"$0"; setsid sh -c 'echo $$ >>"$0"; exec sleep 300' "$0" & wait`
	evaluate(ctx, t, smallGame(), outside.Spec{Kind: outside.Bot, Name: "b", Words: []string{"sh", "-c", script, file}})
	for _, pid := range pids() {
		eventually(t, "process "+pid+" to end", func() bool {
			stat, err := os.ReadFile("/proc/" + pid + "/stat")
			return err != nil || strings.Contains(string(stat), ") Z ")
		})
	}
}

// BenchmarkQuestion reports the lab's own CPU time for one question to a bot.
func BenchmarkQuestion(b *testing.B) {
	cpu := func() int64 {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return usage.Utime.Nano() + usage.Stime.Nano()
	}
	cases := make(bench.BucketCases, 20000)
	for i := range cases {
		cases[i] = buckets.Problem{One: 2, Two: 4, Goal: 3}
	}
	before := cpu()
	for b.Loop() {
		if e := evaluate(b.Context(), b, cases, self("plain")); e.Failure != nil {
			b.Fatal(e.Failure)
		}
	}
	b.ReportMetric(float64(cpu()-before)/float64(b.N*len(cases)), "cpu-ns/question")
}
