//go:build linux && !purego

package lab

import (
	"slices"

	"golang.org/x/tools/txtar"

	"fmt"
	"os/exec"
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

// BenchmarkClass grades 30 Python players on every secret, five of them greedy with NumPy. The target is five minutes.
func BenchmarkClass(b *testing.B) {
	starter := labtest.Read(b, "../../scripts/players/numberley.py")
	archive := txtar.Parse([]byte(labtest.Read(b, "../../bench/internal/programs/numberley/testdata/players.txt")))
	greedy := string(archive.Files[slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == "arrays.py" })].Data)
	files := map[string]string{}
	for i := range 30 {
		source := strings.Replace(starter, "candidates[0]", fmt.Sprintf("candidates[len(candidates) * %d // 30]", i), 1)
		if i >= 25 {
			source = strings.Replace(greedy, "import sys", `import sys; sys.argv += ["greedy", "4"]`, 1)
		}
		files[fmt.Sprintf("student%d.py", i)] = source
	}
	dir := labtest.Folder(b, files)
	for b.Loop() {
		out, _ := want(b, exitDone, "grade", "numberley", dir, "--format", "csv", "--run", "py=/usr/bin/python3 {file}")
		if passed := strings.Count(out, ",4536,4536,ok,"); passed != 30 || len(labtest.Running("student2")) > 0 {
			b.Fatalf("%d passed, and %q are left:\n%s", passed, labtest.Running("student2"), out)
		}
	}
}
