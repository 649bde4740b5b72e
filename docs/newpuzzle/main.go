// This program brings a puzzle of its own to the lab: pay an amount with the fewest
// coins. It referees two strategies, prints the table, and writes the folder "out".
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/reports"
)

func coins() []int { return []int{4, 3, 1} }

// A payer returns coins that add up to an amount.
type payer func(amount int) []int

// greedy always takes the largest coin that fits, so it pays 6 as 4 + 1 + 1.
func greedy(amount int) (paid []int) {
	for _, coin := range coins() {
		for ; amount >= coin; amount -= coin {
			paid = append(paid, coin)
		}
	}
	return paid
}

// careful finds the best way to pay each smaller amount first, so it pays 6 as 3 + 3.
func careful(amount int) []int {
	best := make([][]int, amount+1)
	for a := 1; a <= amount; a++ {
		for _, coin := range coins() {
			if coin <= a && (best[a] == nil || len(best[a-coin])+1 < len(best[a])) {
				best[a] = append(slices.Clone(best[a-coin]), coin)
			}
		}
	}
	return best[amount]
}

// amounts is the workload of every amount from 1 to itself.
type amounts int64

func (amounts) Puzzle() string           { return "coins" }
func (w amounts) Label() string          { return fmt.Sprint("amounts=1..", int64(w)) }
func (w amounts) Params() results.Params { return results.Params{Size: int64(w)} }
func (amounts) Validate() error          { return nil }

func (w amounts) Referee() harness.Referee {
	return harness.Referee{
		Instances: int64(w), Evaluate: w.evaluate,
		Describe: func(t *harness.Trial) (instance, command string) {
			return fmt.Sprint("the amount ", t.Instance()), ""
		},
	}
}

// evaluate times each answer, checks it by the rules, and counts it.
func (w amounts) evaluate(ctx context.Context, t *harness.Trial) (*results.Score, error) {
	pay, tally := t.Strategy.Solver.(payer), harness.NewTally()
	for amount := 1; amount <= int(w) && ctx.Err() == nil; amount++ {
		t.At(int64(amount))
		t.Clock.Start()
		paid := pay(amount)
		t.Clock.Stop()
		owed := amount
		for _, coin := range paid {
			if !slices.Contains(coins(), coin) {
				return nil, harness.Faultf(results.Illegal, "there is no coin of %d", coin)
			}
			owed -= coin
			tally.Digest(uint64(coin))
		}
		if owed != 0 {
			return nil, harness.Faultf(results.Wrong, "it pays %d", amount-owed)
		}
		tally.Solved(int64(len(paid)))
	}
	return tally.Score(), ctx.Err()
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	jobs, err := harness.Plan([]harness.Workload{amounts(100)}, []harness.Strategy{
		{Puzzle: "coins", Name: "greedy", Solver: payer(greedy)},
		{Puzzle: "coins", Name: "careful", Solver: payer(careful)},
	})
	if err != nil {
		return err
	}
	doc, err := harness.Run(ctx, jobs, harness.Options{Threads: 1})
	if err != nil {
		return err
	}
	if err := reports.Write(ctx, "out", reports.Options{}, reports.Source{Document: doc}); err != nil {
		return err
	}
	if err := doc.Save("out/results.json"); err != nil {
		return err
	}
	return reports.WriteTable(os.Stdout, doc)
}
