// Package numberley is what the harness needs to know of Numberley: its workloads and
// referee, what it says to programs, and its files.
package numberley

import (
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/numberley/talk"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// Puzzle implements harness.Puzzle. The Solver of each of its strategies is a guessers.Strategy.
type Puzzle struct{}

// Name implements harness.Puzzle.
func (Puzzle) Name() string { return results.Numberley }

// Strategies implements harness.Puzzle.
func (Puzzle) Strategies() []harness.Strategy { return lists.Map(guessers.Strategies(), Wrap) }

// Wrap returns a solver that is written in Go as the harness takes it.
func Wrap(s guessers.Strategy) harness.Strategy {
	return harness.Strategy{Puzzle: results.Numberley, Name: s.Name, Description: s.Description, Solver: s}
}

// Defaults implements harness.Puzzle.
func (Puzzle) Defaults(harness.Purpose) []harness.Workload {
	return []harness.Workload{Workload{Rules: numberley.Numberley()}}
}

// Workload implements harness.Puzzle.
func (Puzzle) Workload(p results.Params) (harness.Workload, error) { return workloadOf(p) }

// TimingFlags returns the flags of `run` with which the gate times a strategy.
func (Puzzle) TimingFlags(s harness.Strategy) string {
	if s.Name == "lookahead" || s.Name == "optimal" {
		return "--digits 0-6 --count 1"
	}
	return "--count 2"
}

// SolverFor returns what the referee needs to ask a source, or nil. See bench.StrategiesFrom.
func (Puzzle) SolverFor(s *outside.Source, w harness.Workload) (any, error) {
	switch s.Flag {
	case outside.Games:
		return ReadGames(s.Name, s.Words[0], w.(Workload), s.Note)
	case outside.Score:
		return formulaGuesser(*s, w.(Workload))
	case outside.Function:
		return functionStrategy(s), nil
	case outside.Player:
		// A player has no guesser to build: it plays whole games.
		return guessers.Strategy{Name: s.Name}, talk.Check(s.Dialogue, w.(Workload).Rules)
	}
	return Bot(*s), nil
}
