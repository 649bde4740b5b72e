package guessers

import (
	"context"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

const (
	// breadth is the number of guesses that lookahead plays out at a position.
	breadth = 64
	// candidateBonus, in bits, is about what the chance of winning at once is worth.
	candidateBonus = 2 << fractionBits
)

// A lookahead guesser takes the guesses with the best few distinct entropy
// scores, plays each out to the end with the entropy guesser, and keeps the one
// with the least total (a rollout, in Tesauro and Galperin's word). It does so
// again at every position, so it can only improve on the guesser that it consults.
type lookahead struct {
	*greedy
	totals sync.Map // candidates to the entropy guesser's total for them
}

func newLookahead(s Setup) numberley.Guesser {
	return &lookahead{greedy: newGreedy(s.Rules, SumOf(sizeLogSize))}
}

func lookaheadPairs(s Setup) float64 { return 40 * greedyPairs(s) }

// Guess implements [numberley.Guesser].
func (l *lookahead) Guess(ctx context.Context, p numberley.Position) (numberley.Code, error) {
	guesses, err := l.shortlist(ctx, p)
	if err != nil {
		return 0, err
	}
	best, least := guesses[0], math.MaxInt
	if len(guesses) == 1 {
		return best, nil
	}
	for _, guess := range guesses {
		total, err := l.playOut(ctx, p, guess, least)
		if err != nil {
			return 0, err
		}
		if total < least {
			best, least = guess, total
		}
	}
	return best, nil
}

// shortlist returns the most promising guesses, best first, with one guess for
// each score: guesses that tie usually split the candidates alike.
func (l *lookahead) shortlist(ctx context.Context, p numberley.Position) ([]numberley.Code, error) {
	var guesses []numberley.Code
	scores := make([]int64, 0, breadth+1)
	err := l.scan(ctx, p, func(guess numberley.Code, score int64, candidate bool) (limit int64) {
		if candidate {
			score -= candidateBonus
		}
		if at, found := slices.BinarySearch(scores, score); !found {
			keep := min(len(scores)+1, breadth)
			scores = slices.Insert(scores, at, score)[:keep]
			guesses = slices.Insert(guesses, at, guess)[:keep]
		}
		if len(scores) < breadth {
			return math.MaxInt64
		}
		return scores[breadth-1] + candidateBonus
	})
	return guesses, err
}

// playOut returns the total of guesses if the entropy guesser takes over after
// the given one. It stops early once the total cannot be below the limit.
func (l *lookahead) playOut(ctx context.Context, p numberley.Position, guess numberley.Code, limit int) (int, error) {
	cells := p.Split(guess)
	total := len(p.Candidates)
	for _, cell := range cells {
		if len(cell.Candidates) == len(p.Candidates) {
			return math.MaxInt, nil // the guess tells nothing
		}
		total += leastTotal(cell)
	}
	for _, cell := range cells {
		if total >= limit {
			break
		}
		cellTotal, err := l.greedyTotal(ctx, cell)
		if err != nil {
			return 0, err
		}
		total += cellTotal - leastTotal(cell)
	}
	return total, nil
}

// leastTotal is the best conceivable total: one secret found at once, the rest next.
func leastTotal(p numberley.Position) int { return 2*len(p.Candidates) - 1 }

// greedyTotal returns the entropy guesser's total from a position, and remembers
// it. Positions that are asked about at the same time share no candidates, so
// what is remembered, and so the work, does not depend on the threads.
func (l *lookahead) greedyTotal(ctx context.Context, p numberley.Position) (int, error) {
	if len(p.Candidates) <= 2 {
		return leastTotal(p), nil
	}
	key := make([]byte, 0, 3*len(p.Candidates))
	for _, c := range p.Candidates {
		key = binary.AppendUvarint(key, uint64(c))
	}
	if total, ok := l.totals.Load(string(key)); ok {
		return total.(int), nil
	}
	guess, err := l.greedy.Guess(ctx, p)
	if err != nil {
		return 0, err
	}
	total, err := l.playOut(ctx, p, guess, math.MaxInt)
	if err == nil {
		l.totals.Store(string(key), total)
	}
	return total, err
}
