//go:build linux && amd64 && !purego

package lab

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/labtest"
)

func TestTowersAndBucketsStartTheirInterpreterOnce(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	labtest.Need(t, "python3", "node")
	dir := labtest.Folder(t, map[string]string{
		"towers.js": `require("readline").createInterface({input: process.stdin}).on("line", line => {
			const move = (n, a, b, c) => n && (move(n - 1, a, c, b), console.log(a, n == 6 && process.argv[2] ? b : c), move(n - 1, b, a, c));
			move(Number(line), "A", "B", "C");
		});`,
		"jugs.py": "import runpy, sys, io\nsys.stdin = io.StringIO('buckets ' + ' '.join(sys.stdin.read().split()))\n" +
			"runpy.run_path(sys.argv[1], run_name='__main__')\n",
	})
	for line, want := range map[string]string{
		"hanoi --disks 1..7|node DIR/towers.js":                                     "ok",
		"hanoi --disks 1..6|node DIR/towers.js wrong":                               "illegal",
		"buckets --max-size 3|python3 -S DIR/jugs.py ../../scripts/bots/buckets.py": "ok",
	} {
		flags, player, _ := strings.Cut(strings.ReplaceAll(line, "DIR", dir), "|")
		run := append(strings.Fields("run --strategy p "+flags), "--player", "p="+player)
		branched, fresh := entryOf(t, run...), entryOf(t, append(run, "--fresh")...)
		if !branched.Branched || fresh.Branched || string(fresh.Status) != want || branched.Outcome() != fresh.Outcome() ||
			fresh.Status == results.OK && branched.Digest != fresh.Digest {
			t.Errorf("%s: %+v %+v", line, branched, fresh)
		}
	}
	if left := labtest.Running(dir); len(left) > 0 {
		t.Errorf("%q are left", left)
	}
}

func TestNoProcessOutlivesTheLab(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	// The copy that is asked about a late position never answers, while its originals are stopped.
	source := strings.Replace(labtest.Lowest("judge"), "count = kept;", "count = kept; if (getpid() != first && turn == 3) pause();", 1)
	player := labtest.Compile(t, strings.Replace(source, "misbehave();\n    if", "int first = getpid();\n    if", 1))
	sleeper := labtest.Compile(t, "#include <unistd.h>\nint main(void) { setsid(); pause(); }")
	for _, c := range []struct {
		signal        os.Signal
		program, line string
		processes     int
	}{
		{os.Kill, player, "", 4}, {os.Interrupt, player, "", 4}, {os.Kill, player, "--sandbox", 5}, {nil, player, "--timeout 3s", 4},
		{os.Kill, sleeper, "", 2},
	} {
		if c.line == "--sandbox" {
			labtest.Sandbox(t)
		}
		command := c.program
		if command == sleeper {
			command = "sh -c '" + sleeper + " & " + sleeper + "; exit'"
		}
		cmd := exec.Command("puzzlelab", append(strings.Fields("run numberley --threads 1 --strategy p "+c.line), "--player", "p="+command)...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		await := func(enough func(processes int) bool) bool {
			for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
				if enough(len(labtest.Running(c.program))) {
					return true
				}
			}
			return false
		}
		if c.signal != nil {
			if !await(func(processes int) bool { return processes >= c.processes }) {
				t.Errorf("%+v: it was never at work", c)
			}
			_ = cmd.Process.Signal(c.signal)
		}
		_ = cmd.Wait()
		if !await(func(processes int) bool { return processes == 0 }) {
			t.Fatalf("%+v: %q are left", c, labtest.Running(c.program))
		}
	}
}

func TestWhatAProgramNeedsBesideItWorksInASandbox(t *testing.T) {
	t.Parallel()
	labtest.Need(t, "python3")
	labtest.Sandbox(t)
	dir := labtest.Folder(t, map[string]string{
		"solver.py": "from pegs import MOVE\ndef solve(disks): return [MOVE]\n", "pegs.py": "MOVE = 'A', 'C'\n",
		"class/ada/main.py": "open('data.txt', 'a').write(' C')\nprint(open('data.txt').read())\n", "class/ada/data.txt": "A",
	})
	want(t, exitDone, "solve", "hanoi", "1", "--sandbox", "--function", filepath.Join(dir, "solver.py")+":solve")
	if out, _ := want(t, exitDone, "grade", "hanoi", filepath.Join(dir, "class"), "--disks", "1", "--sandbox", "--format", "csv"); !strings.Contains(out, "100.00") {
		t.Error(out)
	}
}
