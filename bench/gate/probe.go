package gate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// A probe is a strategy and a short, fixed workload to time it on.
type probe struct {
	results.Key
	flags string
}

// allProbes returns a probe for each built-in strategy. The workloads take about
// 50 ms, refereeing included, and use only flags that every release has.
func allProbes() []probe {
	special := map[string]string{
		"numberley/lookahead":   "--digits 0-6 --count 1",
		"numberley/optimal":     "--digits 0-6 --count 1",
		"hanoi/frame-stewart":   "--pegs 4 --disks 100 --count 2",
		"hanoi/halves":          "--pegs 4 --disks 36 --count 2",
		"hanoi/bfs":             "--pegs 4 --disks 9 --count 1",
		"buckets/number-theory": "--max-size 30 --count 2",
	}
	usual := map[string]string{
		results.Numberley: "--count 2",
		results.Hanoi:     "--disks 20 --count 3",
		results.Buckets:   "--max-size 22 --count 2",
	}
	lineup := bench.BuiltIn()
	for _, s := range lineup.Hanoi {
		if name := results.Hanoi + "/" + s.Name; special[name] == "" && s.Suits&hanoi.Classic == 0 {
			special[name] = "--pegs 4 --disks 9 --count 1"
			if s.Suits&hanoi.Pair != 0 {
				special[name] = "--pairs --disks 4 --count 2"
			}
		}
	}
	var probes []probe
	for _, s := range lineup.List() {
		probes = append(probes, probe{results.Key{Puzzle: s.Puzzle, Strategy: s.Name}, cmp.Or(special[s.Puzzle+"/"+s.Name], usual[s.Puzzle])})
	}
	return probes
}

// probeTime stops a binary that hangs.
const probeTime = time.Minute

// errRefused says that a binary took the command line for bad input.
var errRefused = errors.New("refused")

// run has a binary evaluate the probe on one thread.
func (p probe) run(ctx context.Context, binary string) (results.Entry, error) {
	args := append([]string{"run", p.Puzzle, "--strategy", p.Strategy, "--threads", "1", "--format", "json"}, strings.Fields(p.flags)...)
	limited, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	cmd := exec.CommandContext(limited, binary, args...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	runErr := cmd.Run()
	if ctx.Err() != nil {
		return results.Entry{}, ctx.Err()
	}
	// Reading the detail would take as long as the probe, so it is passed over.
	var doc struct {
		Results []struct {
			results.Entry
			Detail struct{} `json:"detail"`
		} `json:"results"`
	}
	err := json.Unmarshal(stdout.Bytes(), &doc)
	if err == nil && len(doc.Results) == 1 && doc.Results[0].Strategy == p.Strategy {
		return doc.Results[0].Entry, nil
	}
	if cmd.ProcessState != nil && cmd.ProcessState.ExitCode() == 2 && strings.Contains(stderr.String(), p.Strategy) {
		runErr = errRefused
	}
	return results.Entry{}, fmt.Errorf("`%s` does not run, or gives no results: %w %s",
		words.Shell(append([]string{binary}, args...)...), cmp.Or(runErr, err, errors.New("not one entry")), words.Shorten(strings.TrimSpace(stderr.String()), 300))
}
