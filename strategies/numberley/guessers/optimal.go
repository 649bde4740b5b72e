package guessers

import (
	"context"
	"embed"
	"math"
	"sync"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/optimal"
)

// storedGames holds an optimal strategy for each preset. `make games` rewrites them.
//
//go:embed games/*.txt
var storedGames embed.FS

// newOptimal plays a strategy with the least possible total of guesses: a stored
// one for the named games, and otherwise one that it finds by exact search when
// it is first asked.
func newOptimal(s Setup) numberley.Guesser {
	var once sync.Once
	var tree *numberley.Tree
	var err error
	return guesserWithContext(func(ctx context.Context, p numberley.Position) (numberley.Code, error) {
		once.Do(func() { tree, err = optimalTree(ctx, s) })
		if err != nil {
			return 0, err
		}
		return tree.Guess(ctx, p)
	})
}

type guesserWithContext func(context.Context, numberley.Position) (numberley.Code, error)

// Guess calls f.
func (f guesserWithContext) Guess(ctx context.Context, p numberley.Position) (numberley.Code, error) {
	return f(ctx, p)
}

func optimalTree(ctx context.Context, s Setup) (*numberley.Tree, error) {
	if name := storedName(s); name != "" {
		games, err := storedGames.ReadFile("games/" + name + ".txt")
		if err != nil {
			return nil, err
		}
		return numberley.ParseGames(string(games))
	}
	search, err := optimal.New(s.Rules, optimal.Options{
		First: s.First, Threads: s.Threads, Bound: Greedy(s.Rules, SumOf(sizeLogSize)),
	})
	if err != nil {
		return nil, err
	}
	return search.Solve(ctx)
}

// storedName returns the preset whose stored games fit the setup, if any.
func storedName(s Setup) string {
	for _, preset := range numberley.Presets() {
		if s.First == 0 && preset.Rules.SameGame(s.Rules) {
			return preset.Name
		}
	}
	return ""
}

func isStored(s Setup) bool { return storedName(s) != "" }

// searchPairs is a rough fit to the searches that have been run.
func searchPairs(s Setup) float64 {
	if isStored(s) {
		return 0
	}
	return math.Pow(float64(s.Rules.Count()), 3)
}
