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
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A timingCase is a strategy and a short, fixed workload to time it on.
type timingCase struct {
	results.Key
	flags string
}

// A timedPuzzle says how its strategies are timed. The workloads take about 50 ms,
// refereeing included, and use only flags that every release has.
type timedPuzzle interface {
	TimingFlags(harness.Strategy) string
}

// allTimingCases returns a case for each built-in strategy.
func allTimingCases() (cases []timingCase) {
	for _, p := range bench.Puzzles() {
		for _, s := range p.Strategies() {
			c := timingCase{Key: results.Key{Puzzle: s.Puzzle, Strategy: s.Name}}
			if timed, ok := p.(timedPuzzle); ok {
				c.flags = timed.TimingFlags(s)
			}
			cases = append(cases, c)
		}
	}
	return cases
}

// caseTime stops a binary that hangs.
const caseTime = time.Minute

// errRefused says that a binary took the command line for bad input.
var errRefused = errors.New("refused")

// run has a binary evaluate the case on one thread.
func (c timingCase) run(ctx context.Context, binary string) (results.Entry, error) {
	args := append([]string{"run", c.Puzzle, "--strategy", c.Strategy, "--threads", "1", "--format", "json"},
		strings.Fields(c.flags)...)
	limited, cancel := context.WithTimeout(ctx, caseTime)
	defer cancel()
	cmd := exec.CommandContext(limited, binary, args...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	runErr := cmd.Run()
	if ctx.Err() != nil {
		return results.Entry{}, ctx.Err()
	}
	// Reading the detail would take as long as the case, so it is passed over.
	var doc struct {
		Results []struct {
			results.Entry
			Detail struct{} `json:"detail"`
		} `json:"results"`
	}
	err := json.Unmarshal(stdout.Bytes(), &doc)
	if err == nil && len(doc.Results) == 1 && doc.Results[0].Strategy == c.Strategy {
		return doc.Results[0].Entry, nil
	}
	if cmd.ProcessState != nil && cmd.ProcessState.ExitCode() == 2 && strings.Contains(stderr.String(), c.Strategy) {
		runErr = errRefused
	}
	return results.Entry{}, fmt.Errorf("`%s` does not run, or gives no results: %w %s",
		words.Shell(append([]string{binary}, args...)...), cmp.Or(runErr, err, errors.New("not one entry")),
		words.Shorten(strings.TrimSpace(stderr.String()), 300))
}
