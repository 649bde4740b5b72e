package bench

import (
	"errors"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	numberleybench "github.com/puzzlelab/puzzlelab/bench/internal/numberley"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
)

// This file is for the lab's own command, which brings in programs, files and formulas as strategies.

// A Program is a bot, a player or a function that has been opened. It owns what the lab learns about it.
type Program = programs.Program

// Open returns a program that can be run on a workload.
func Open(spec outside.Spec, w Workload) (*Program, error) { return programs.Open(spec, w) }

// StrategiesFrom returns a strategy for each of some specs that a workload's puzzle takes.
func StrategiesFrom(w Workload, specs []outside.Spec) (strategies []harness.Strategy, _ error) {
	game, isGame := harness.Unsampled(w).(Numberley)
	for _, spec := range specs {
		switch {
		case spec.IsProgram():
			program, err := Open(spec, w)
			if errors.Is(err, programs.ErrNoDialogue) {
				continue
			}
			if err != nil {
				return nil, err
			}
			strategies = append(strategies, program.Strategy())
		case isGame:
			s, err := guesserFrom(spec, game)
			if err != nil {
				return nil, err
			}
			strategies = append(strategies, s)
		}
	}
	return strategies, nil
}

// guesserFrom returns the strategy of a games file or of a formula.
func guesserFrom(spec outside.Spec, w Numberley) (s harness.Strategy, err error) {
	s = harness.Strategy{Puzzle: w.Puzzle(), Name: spec.Name, Flags: spec.Flags()}
	if spec.Kind == outside.Games {
		s.Kind = results.Replay
		s.Solver, err = numberleybench.ReadGames(spec.Name, spec.Words[0], w, spec.Note)
		return s, err
	}
	s.Formula = spec.Words[0]
	s.Solver, err = numberleybench.FormulaGuesser(spec.Name, s.Formula, w)
	return s, err
}
