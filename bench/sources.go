package bench

import (
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
)

// A host is a puzzle that takes strategies from outside.
type host interface {
	// SolverFor returns what the puzzle's referee needs to ask a source about a workload, or
	// nil if the puzzle does not take that sort of source.
	SolverFor(*outside.Source, Workload) (solver any, err error)
}

// StrategiesFrom returns a strategy for each of a command line's sources that a workload's puzzle takes.
// It is for the lab's own command: a Go program has package bot, and [ReadGames].
func StrategiesFrom(w Workload, sources []outside.Source) (strategies []harness.Strategy, err error) {
	kinds := map[outside.Flag]results.Kind{
		outside.Bot: results.Bot, outside.Function: results.Bot, outside.Player: results.Player,
		outside.Games: results.Replay, outside.Score: results.Computed,
	}
	for _, p := range Puzzles() {
		puzzle, ok := p.(host)
		if !ok || p.Name() != w.Puzzle() {
			continue
		}
		for _, source := range sources {
			s := harness.Strategy{Puzzle: w.Puzzle(), Name: source.Name, Kind: kinds[source.Flag], Source: &source}
			if source.Flag == outside.Score {
				s.Formula = source.Words[0]
			}
			if s.Solver, err = puzzle.SolverFor(s.Source, harness.Unsampled(w)); err != nil {
				return nil, err
			}
			if s.Solver != nil {
				strategies = append(strategies, s)
			}
		}
	}
	return strategies, nil
}
