// Package process talks to outside programs: to a bot, which lives through a whole
// workload, and to a player, which is started for each game. It knows no puzzle.
package process

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/child"
	"github.com/puzzlelab/puzzlelab/internal/lazy"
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
	return fmt.Errorf("%w: %w; give the whole command, as in 'python3 mybot.py'; no shell interprets it", harness.ErrNotStarted, err)
}

// noSuchFile matches how interpreters say that they cannot find their script.
var noSuchFile = lazy.Regexp(`(?im)^.*(can't open|cannot open|could not open|no such file|cannot find module|unable to access).*$`)

// blameStart marks the failure of a program that ended without a word, if its ending and its
// standard error show that a shell or an interpreter started in its place and did not find it.
func blameStart(s outside.Strategy, ending, stderr string, failure error) error {
	if ending == "exit status 126" || ending == "exit status 127" {
		return fmt.Errorf("%w: a command that it needs is not installed, or may not be run; %w", harness.ErrNotStarted, failure)
	}
	if script := s.Script(); script != s.Words[0] && strings.Contains(noSuchFile().FindString(stderr), filepath.Base(script)) {
		return fmt.Errorf("%w: there is no file %s; %w", harness.ErrNotStarted, script, failure)
	}
	return failure
}

func overLimit(err error) error { return harness.Faultf(results.Crashed, "%v (--bot-memory)", err) }
