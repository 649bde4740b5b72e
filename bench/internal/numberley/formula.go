package numberley

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/internal/formula"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// FormulaGuesser returns the greedy guesser of a formula, tabulated for the workload.
func FormulaGuesser(name, text string, w Workload) (guessers.Strategy, error) {
	f, err := formula.Parse(text)
	var costs []float64
	if err == nil {
		costs, err = f.Costs(int(w.Rules.Count()))
	}
	if err != nil {
		return guessers.Strategy{}, fmt.Errorf("--score %.100q: %w", text, err)
	}
	var scores []sizedScore
	if f.IsMax {
		scores = []sizedScore{{candidates: len(costs) - 1, Score: maxScore(costs)}}
	} else {
		scores = sumScores(costs)
	}
	strategy := guessers.Named("entropy") // for its limit on work
	strategy.Name, strategy.Formula = name, text
	strategy.New = func(setup guessers.Setup) numberley.Guesser {
		return formulaSolver{scores, lists.Map(scores, func(s sizedScore) numberley.Guesser {
			if s.rounded {
				return guessers.RoundedGreedy(setup.Rules, s.Score.(guessers.SumOf))
			}
			return guessers.Greedy(setup.Rules, s.Score)
		})}
	}
	return strategy, nil
}

// A sizedScore is for positions with up to so many candidates.
type sizedScore struct {
	candidates int
	rounded    bool // its costs are not exact, so neither are its ties
	guessers.Score
}

// maxScore replaces each cost by its rank, which is all that a maximum depends on.
func maxScore(costs []float64) guessers.MaxOf {
	sorted := slices.Compact(slices.Sorted(slices.Values(costs)))
	ranks := make([]int64, len(costs))
	for size, cost := range costs {
		rank, _ := slices.BinarySearch(sorted, cost)
		ranks[size] = int64(rank)
	}
	return func(size int) int64 { return ranks[min(size, len(ranks)-1)] }
}

// sumScores scales the costs by a power of two into whole numbers, whose sums are exact.
// One scale serves most formulas. One as steep as n^10 would round all small cells to
// nothing, so it gets a finer scale for each range of positions.
func sumScores(costs []float64) (scores []sizedScore) {
	const (
		costBits = 53 // which leaves room to add up the cells
		spanBits = 16 // the most between the largest cost of a range and that of its smallest position
	)
	largest := make([]float64, len(costs)) // in any position of each size
	for size := 1; size < len(costs); size++ {
		largest[size] = max(largest[size-1], math.Abs(costs[size]), math.Abs(costs[1])*float64(size))
	}
	exact := 0 // the costs up to this size are whole numbers that need no rounding
	for exact+1 < len(costs) && costs[exact+1] == math.Trunc(costs[exact+1]) && largest[exact+1] < 1<<costBits {
		exact++
	}
	for from := 1; from < len(costs); {
		to := max(from, exact)
		for ; to+1 < len(costs) && (largest[from] == 0 || largest[to+1] <= math.Ldexp(largest[from], spanBits)); to++ {
			if largest[from] == 0 {
				from++
			}
		}
		_, exponent := math.Frexp(largest[to])
		whole := make([]int64, to+1)
		for size := range whole {
			whole[size] = int64(math.Round(math.Ldexp(costs[size], costBits-exponent)))
		}
		scores = append(scores, sizedScore{to, to > exact, guessers.SumOf(extended(whole))})
		from = to + 1
	}
	return scores
}

// extended looks a cost up. Past the table, where no cell can be, it goes on in a straight
// line, so that the guesser sees the shape of the costs and can take its shortcuts.
func extended(costs []int64) func(int) int64 {
	last := len(costs) - 1
	return func(size int) int64 {
		if size <= last {
			return costs[size]
		}
		return costs[last] + int64(size-last)*(costs[last]-costs[last-1])
	}
}

type formulaSolver struct {
	scores []sizedScore
	greedy []numberley.Guesser // for each
}

// Guess implements numberley.Guesser.
func (g formulaSolver) Guess(ctx context.Context, p numberley.Position) (numberley.Code, error) {
	at := slices.IndexFunc(g.scores, func(s sizedScore) bool { return len(p.Candidates) <= s.candidates })
	return g.greedy[at].Guess(ctx, p)
}

// Work implements harness.Worker.
func (g formulaSolver) Work() (pairs int64) {
	for _, greedy := range g.greedy {
		pairs += greedy.(harness.Worker).Work()
	}
	return pairs
}
