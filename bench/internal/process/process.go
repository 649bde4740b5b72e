// Package process talks to outside programs: to a bot, which lives through a whole
// workload, and to a player, which is started for each game. It knows no puzzle.
package process

import (
	"context"
	"errors"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/child"
	"github.com/puzzlelab/puzzlelab/internal/outside"
)

// newLauncher finds a strategy's program.
func newLauncher(ctx context.Context, s outside.Strategy) (*child.Launcher, error) {
	command := s.Command()
	if len(command) == 0 {
		return nil, errors.New("the command is empty")
	}
	if s.Place.Dir != "" {
		return s.Place.Launcher(ctx, command[0]) // whoever chose the folder has said what may be read in it
	}
	return s.Place.Launcher(ctx, command[0], s.Inputs()...)
}

func cannotStart(err error) error {
	return harness.Faultf(results.Crashed, outside.CannotStart+": %v; give the whole command, as in 'python3 mybot.py'; no shell interprets it", err)
}

func overLimit(err error) error { return harness.Faultf(results.Crashed, "%v (--bot-memory)", err) }
