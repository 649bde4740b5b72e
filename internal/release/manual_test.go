package release

import (
	"context"
	"math/big"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/gate"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/internal/labtest"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/optimal"
)

// The manual shows these Go names beyond those in its two example programs. This compiles only while they keep their
// types.
var (
	_ func(bench.Numberley, context.Context, guessers.Strategy, bench.Options) (*numberley.Tree, error) = bench.Numberley.Tree
	_ func(*numberley.Tree, []byte, []numberley.Code) []byte                                            = (*numberley.Tree).AppendGames
	_                                                                                                   = (*optimal.Search).Losses
	_                                                                                                   = guessers.Score(guessers.SumOf(nil))
	_                                                                                                   = []any{hanoi.Solver.Solve, buckets.Solver.Solve, buckets.Stepper.Steps, numberley.Guesser.Guess}
	_                                                                                                   = gate.Sources{Puzzles: []harness.Puzzle{}}
	_                                                                                                   = harness.Referee{Optimum: func() (_, _ *big.Int) { return nil, nil }, Terms: func(harness.Strategy, bool) harness.Terms { return harness.Terms{} }}
)

// The programs are as the release had them, and are never edited.
func TestTheReleasedExamplesStillRun(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	root, _ := filepath.Abs("../..")
	for example, want := range map[string]string{
		"0698d44-example":   `cubes +23730 +\+447`,
		"0698d44-newpuzzle": `(?s)careful +100 +100 +1301 .*greedy +100 +100 +1325`,
	} {
		dir := labtest.Folder(t, map[string]string{"main.go": labtest.Read(t, "testdata", example, "main.go")})
		output := labtest.Run(t, dir, "sh", "-c", `go mod init example.com/old && go work init . "$0" && go run .`, root)
		if !regexp.MustCompile(want).MatchString(output) || labtest.Read(t, dir, "out", "results.json") == "" {
			t.Errorf("%s prints\n%s", example, output)
		}
	}
}
