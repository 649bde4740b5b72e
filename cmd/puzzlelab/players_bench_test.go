//go:build linux && !purego

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/labtest"
)

// BenchmarkPlayer gives the wall time of 4536 games over that of merely starting the
// player as often on the same cores, with no input. The target is at most 1.5.
func BenchmarkPlayer(b *testing.B) {
	player := compile(b)
	var bare, played time.Duration
	for b.Loop() {
		began := time.Now()
		var started atomic.Int64
		var threads sync.WaitGroup
		for range runtime.GOMAXPROCS(0) {
			threads.Go(func() {
				for started.Add(1) <= 4536 {
					_ = exec.Command(player).Run() // it fails, for lack of a reply
				}
			})
		}
		threads.Wait()
		bare += time.Since(began)
		began = time.Now()
		if e := entryOf(b, "run", "numberley", "--strategy", "first", "--fresh", "--player", "p="+player); e.Total.Int64() != 24813 {
			b.Fatal(e.Total)
		}
		played += time.Since(began)
	}
	b.ReportMetric(float64(played)/float64(bare), "times-bare")
}

// BenchmarkClass grades 30 submissions on every secret. The target is five minutes.
func BenchmarkClass(b *testing.B) {
	dir := b.TempDir()
	modes := strings.Fields(`loop flood memory " ` + strings.Repeat("judge banner question left prompts ", 6))
	for i, mode := range modes[:30] {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("student%d.c", i)), []byte(labtest.Lowest(mode)), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		out, _ := want(b, exitDone, "grade", "numberley", dir, "--format", "csv")
		if passed := strings.Count(out, ",4536,4536,ok,"); passed != 26 || len(labtest.Running("submitted-program")) > 0 {
			b.Fatalf("%d passed, and %q are left:\n%s", passed, labtest.Running("submitted-program"), out)
		}
	}
}
