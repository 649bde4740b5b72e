// This program lives in a module of its own. It runs a new guesser beside the
// built-in ones, prints the table, and writes a report into the folder "out".
package main

import (
	"context"
	"log"
	"os"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/reports"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// cubes fears large cells more than expected-size does, and less than minimax.
func cubes(size int) int64 { return int64(size * size * size) }

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	lineup := bench.BuiltIn()
	lineup.Numberley = append(lineup.Numberley, guessers.Strategy{
		Name: "cubes",
		New:  func(s guessers.Setup) numberley.Guesser { return guessers.Greedy(s.Rules, guessers.SumOf(cubes)) },
	})
	workload := bench.Numberley{Rules: numberley.Numberley()}
	jobs, err := bench.Plan([]bench.Workload{workload}, lineup, "cubes", "minimax", "expected-size")
	if err != nil {
		return err
	}
	doc, err := bench.Run(ctx, jobs, bench.Options{Detail: true})
	if err != nil {
		return err
	}
	if err := reports.WriteTable(os.Stdout, doc); err != nil {
		return err
	}
	if err := reports.Write(ctx, "out", reports.Options{}, reports.Source{Document: doc}); err != nil {
		return err
	}
	return doc.Save("out/results.json")
}
