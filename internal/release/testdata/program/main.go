// This program uses the library as the first release defined it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/bot"
	"github.com/puzzlelab/puzzlelab/bench/gate"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/reports"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/optimal"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// remote is a strategy that says that it runs in another process.
type remote struct{ numberley.Guesser }

func (remote) Start(context.Context) error { return nil }
func (remote) Flags() []string             { return []string{"--remote"} }
func (remote) Stop(_ context.Context, err error) (bench.Usage, error) {
	return bench.Usage{Spawn: time.Second}, err
}

var _ bench.Program = remote{}

type refusing struct{}

func (refusing) Solve(context.Context, hanoi.Problem, *hanoi.Stream) error {
	return &bench.Fault{Status: results.Wrong, Message: "it will not"}
}

func main() {
	ctx, options := context.Background(), bench.Options{Count: 1, Seed: 3, Detail: true}
	game := bench.Numberley{Rules: numberley.Rules{Length: 3, High: 4}, Notation: numberley.PlacedMisplaced}
	lineup := bench.BuiltIn()
	first := lineup.Numberley[0]

	tree := must(game.Tree(ctx, first, options))
	_ = os.WriteFile("games.txt", tree.AppendGames(nil, game.Rules.Secrets()), 0o666)
	_ = os.WriteFile("short.txt", []byte("102\n"), 0o666)
	_ = os.WriteFile("cases.csv", []byte("one,two,goal,start\n3,5,4,one\n2,4,3,two\n"), 0o666)
	quiet := func(string) {}
	cases := must(bench.ReadCases("cases.csv", quiet))
	pessimist := bot.Bot{Name: "pessimist", Command: []string{"sh", "-c", "while read q; do echo impossible; done"}}

	lineup.Numberley = append(lineup.Numberley,
		must(bench.ReadGames("saved", "games.txt", game, quiet)), must(bench.ReadGames("short", "short.txt", game, quiet)), pessimist.Guesser(),
		guessers.Strategy{Name: "remote", New: func(s guessers.Setup) numberley.Guesser { return remote{first.New(s)} }},
		guessers.Strategy{Name: "cubes", New: func(s guessers.Setup) numberley.Guesser {
			return guessers.Greedy(s.Rules, guessers.SumOf(func(n int) int64 { return int64(n * n * n) }))
		}})
	lineup.Hanoi = append(lineup.Hanoi, pessimist.Hanoi(), hanoi.Strategy{Name: "refusing", Suits: hanoi.Classic, New: func() hanoi.Solver { return refusing{} }})
	lineup.Buckets = append(lineup.Buckets, pessimist.Buckets())
	fmt.Println(lineup.Names(results.Buckets), lineup.List()[0], len(bench.GrowthSeries()), len(bench.DefaultWorkloads(results.Hanoi)), bench.DefaultMaxTurns)

	workloads := append(bench.Towers(3, 3, 3), game, bench.Hanoi{Disks: 4, Pegs: 5}, bench.BucketSweep{MaxSize: 4}, bench.BucketGrowth{Power: 2}, cases)
	jobs := must(bench.Plan(workloads, lineup))
	doc := must(bench.Run(ctx, jobs, options))
	for i, e := range doc.Results {
		fmt.Println(jobs[i].Key(), jobs[i].Seeded(), jobs[i].Skipped(), e.Kind, e.Status, e.Instances, e.Optimum, e.Presumed, e.Work)
		if e.Failure != nil {
			fmt.Println(" ", e.Failure.Instance, e.Failure.Command)
		} else if e.Score != nil {
			fmt.Println(" ", e.Total, e.Digest, must(bench.WorkloadOf(e, cases)).Label())
		}
	}
	_, err := bench.WorkloadOf(doc.Results[len(doc.Results)-1])
	fmt.Println(errors.Is(err, bench.ErrNeedsCases), doc.Machine.Kernel == guessers.Kernel(), bench.ThisMachine().Cores > 0, bench.Version() == doc.Version)
	fmt.Println(reports.Write(ctx, "out", reports.Options{}, reports.Source{Name: "mine", Document: doc}), doc.Save("out/results.json"))
	fmt.Println(reports.WriteDOT(os.Stdout, "first", results.Detail{Tree: game.Flatten(tree)}, 1))

	filter := gate.Filter{Strategies: []string{"cubes", "bfs"}}
	baseline := must(gate.Update(nil, must(results.Load("out/results.json")), filter, false))
	again := must(gate.Jobs(baseline, filter, gate.Sources{Cases: []bench.BucketCases{cases}, Lineup: func(bench.Workload) (bench.Lineup, error) { return lineup, nil }}))
	verdict := must(gate.Compare(baseline, must(bench.Run(ctx, again, options)), gate.Options{Filter: filter, Strict: true}))
	fmt.Println(verdict.Passed, verdict.Compared, reports.WriteCSV(os.Stdout, baseline))

	proof, _, err := game.Optimize(ctx, must(game.Search(optimal.Options{})), options)
	fmt.Println(proof.Results[0].Key, proof.Results[0].Optimum, len(proof.Results[0].Samples), err, game.Setup(options).Seed)
	fmt.Println(game.Play(ctx, first, numberley.NewCode(4, 0, 1), options, func(turn numberley.Turn, left int) { fmt.Println(turn, left) }))
	fmt.Println(bench.SolveBuckets(ctx, lineup.Buckets[0], buckets.Problem{One: 3, Two: 5, Goal: 1}, options))
	fmt.Println(bench.PlayHanoi(ctx, lineup.Hanoi[0], must(hanoi.Tower(2, 3)), options, func(m hanoi.Move, disk int, board hanoi.Board) error {
		fmt.Println(m, disk, board)
		return nil
	}))
}
