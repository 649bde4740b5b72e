// Package outside describes the strategies that a command line brings in, programs
// and files, and has each puzzle make its own strategies of them.
package outside

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/child"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// The flags that bring a strategy in.
const (
	Bot      = "bot"
	Player   = "player"
	Function = "function"
	Games    = "games"
	Score    = "score"
)

// A Strategy is a program or a file that answers for a strategy.
type Strategy struct {
	Flag   string // that brought it in
	Name   string
	Words  []string // the command; the file; the formula; or a Python file and a function's name
	Broken error    // if not nil, why the program could not be built
	Settings

	named bool // by the user
}

// Settings say how outside strategies are run. Each may be left out.
type Settings struct {
	Timeout  time.Duration // for a bot's answer, or a player's game
	Memory   int64         // bytes for one process and all that it starts
	Measured bool          // peak memory and all CPU time are wanted, which slows a player's games down a little
	Place    child.Place
	Dialogue Dialogue             // what the user has said of the players'
	Log      io.Writer            // gets every line of the exchange
	Waiting  func(message string) // is told when an answer is slow to come
	Note     func(message string) // is told what was passed over in a file, and what was found out
}

// Kind returns the kind that its entries have.
func (s Strategy) Kind() results.Kind {
	return map[string]results.Kind{Bot: results.Bot, Function: results.Bot, Player: results.Player, Games: results.Replay, Score: results.Computed}[s.Flag]
}

// Inputs returns the files and folders that the strategy's words name.
func (s Strategy) Inputs() []string {
	candidates := slices.Clone(s.Words)
	for _, word := range s.Words {
		if _, value, found := strings.Cut(word, "="); found {
			candidates = append(candidates, value) // as in --table=moves.txt
		}
	}
	return lists.Where(candidates, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && (info.Mode().IsRegular() || info.IsDir() && path != "/")
	})
}

// Files returns the files that the strategy is seen to read: those that its words name, and
// the program that the search path gives.
func (s Strategy) Files() []string {
	files := FilesIn(s.Words...)
	if program, err := exec.LookPath(s.Words[0]); err == nil {
		files = append(files, program)
	}
	return files
}

// FilesIn returns the files that the words of a command name, even within a line for a shell.
func FilesIn(command ...string) []string {
	candidates := Strategy{Words: command}.Inputs()
	for _, word := range command {
		candidates = append(candidates, strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune(" \t\n'\"=<>|&;()", r) })...)
	}
	return lists.Where(candidates, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode().IsRegular()
	})
}

// Parse reads the value of one of the flags: a command or a file, with or without
// "name=" before it.
func Parse(flag, value string) (Strategy, error) {
	if _, err := os.Stat(value); err == nil && flag == Games {
		return Strategy{Flag: flag, Words: []string{value}}, nil
	}
	if flag == Score {
		return parseScore(value), nil
	}
	name, rest, err := cutName(value)
	s := Strategy{Flag: flag, Name: name, named: name != "", Words: []string{rest}}
	if err == nil && flag == Function {
		s.Words, err = cutFunction(rest)
	} else if err == nil && flag != Games {
		if runtime.GOOS == "windows" {
			rest = strings.ReplaceAll(rest, `\`, "/") // a separator there, not an escape
		}
		s.Words, err = shellquote.Split(rest)
	}
	if err == nil && (len(s.Words) == 0 || s.Words[0] == "") {
		err = errors.New("it is empty")
	}
	if err != nil {
		return s, fmt.Errorf("--%s %q: %w", flag, value, err)
	}
	return s, nil
}

// Names returns the names of some strategies.
func Names(strategies []Strategy) []string {
	return lists.Map(strategies, func(s Strategy) string { return s.Name })
}

// A Puzzle takes strategies from outside, if it has this method.
type Puzzle interface {
	// SolverFor returns what the puzzle's referee needs to ask the strategy about a
	// workload, or nil if the strategy is of a sort that the puzzle does not take.
	SolverFor(Strategy, harness.Workload) (solver any, err error)
}

// For returns those of the strategies that a workload's puzzle takes, ready for it.
func For(w harness.Workload, puzzles []harness.Puzzle, strategies []Strategy) (taken []harness.Strategy, err error) {
	puzzle, ok := puzzles[slices.IndexFunc(puzzles, func(p harness.Puzzle) bool { return p.Name() == w.Puzzle() })].(Puzzle)
	if !ok {
		return nil, nil
	}
	for _, s := range strategies {
		solver, err := puzzle.SolverFor(s, harness.Unsampled(w))
		if err != nil {
			return nil, err
		}
		if solver != nil {
			taken = append(taken, harness.Strategy{Puzzle: w.Puzzle(), Name: s.Name, Kind: s.Kind(), Solver: solver})
			if s.Flag == Score {
				taken[len(taken)-1].Formula = s.Words[0]
			}
		}
	}
	return taken, nil
}

// Flags returns the command-line flags that bring the program in again.
func (s Strategy) Flags() []string {
	value := words.Shell(s.Words...)
	switch s.Flag {
	case Function:
		value = strings.Join(s.Words, ":")
	case Score:
		return []string{"--score", s.Name + "=" + s.Words[0]}
	}
	flags := []string{"--" + s.Flag, s.Name + "=" + value}
	if s.Timeout > 0 {
		flags = append(flags, "--bot-timeout", s.Timeout.String())
	}
	if s.Memory > 0 {
		flags = append(flags, "--bot-memory", fmt.Sprint(s.Memory))
	}
	if s.Place.Sandbox != nil {
		flags = append(flags, "--sandbox")
	}
	return flags
}

// Tell passes a message on to the user, if anybody listens.
func (s Settings) Tell(format string, args ...any) {
	if s.Note != nil {
		s.Note(fmt.Sprintf(format, args...))
	}
}

// CheckStarted returns an error if an entry failed only because its program could not be
// started. To a gate that is trouble, and no regression.
func CheckStarted(entries []results.Entry) error {
	for _, e := range entries {
		if e.Failure != nil && e.Failure.NotStarted {
			return fmt.Errorf("%s could not be checked: %s", e.Strategy, e.Failure.Message)
		}
	}
	return nil
}
