package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
	"github.com/spf13/cobra"
)

// choiceFlags pick the one strategy that a command works with.
type choiceFlags struct {
	puzzle  string
	name    string
	outside outsideFlags
	options bench.Options
}

// add must be called after the command's RunE is set.
func (f *choiceFlags) add(cmd *cobra.Command, lineup bench.Lineup, puzzle, otherwise string) {
	f.puzzle = puzzle
	cmd.Flags().StringVar(&f.name, "strategy", "", "the strategy's `name` (default "+otherwise+")")
	complete(cmd, "strategy", lineup.Names(puzzle))
	f.outside.add(cmd, puzzle == results.Numberley)
	addDuration(cmd, &f.options.Timeout, "timeout", "give up after this long")
	if puzzle == results.Numberley {
		cmd.Flags().Uint64Var(&f.options.Seed, "seed", 1, "the seed for a random guesser or a bot")
		addThreads(cmd, &f.options.Threads)
	}
}

// choose returns a lineup, and the index in its list for the puzzle of the strategy
// that the flags name, or else of the fallback.
func (l *lab) choose(cmd *cobra.Command, f *choiceFlags, w bench.Workload, fallback string) (bench.Lineup, int, error) {
	if err := f.outside.resolve(cmd, l.builtIn); err != nil {
		return bench.Lineup{}, 0, err
	}
	names := f.outside.names()
	if cmd.Flags().Changed("strategy") && !slices.Contains(names, f.name) {
		names = append(names, f.name)
	}
	if len(names) > 1 {
		return bench.Lineup{}, 0, errors.New("this command takes one strategy: give only one of --strategy, --bot and --games")
	}
	name := append(names, fallback)[0]
	lineup, err := l.lineup(&f.outside, w, nil)
	i := slices.Index(lineup.Names(f.puzzle), name)
	if i < 0 {
		err = cmp.Or(err, words.Unknown(f.puzzle+" strategy", name, lineup.Names(f.puzzle)))
	}
	return lineup, i, err
}

// chooseGuesser is choose for Numberley. It says if the guesser will take long.
func (l *lab) chooseGuesser(cmd *cobra.Command, f *choiceFlags, w bench.Numberley, fallback string) (guessers.Strategy, error) {
	lineup, i, err := l.choose(cmd, f, w, fallback)
	if err != nil {
		return guessers.Strategy{}, err
	}
	s := lineup.Numberley[i]
	if !s.Seeded {
		if err := refuse(cmd, "to "+s.Name+", which uses no seed", "seed"); err != nil {
			return s, err
		}
	}
	l.warnOf(bench.Jobs(w, lineup, s.Name))
	return s, nil
}

func (l *lab) warnOf(jobs []bench.Job) {
	for _, job := range jobs {
		if job.Warning() != "" {
			l.say("%s; running it as asked", job.Warning())
		}
	}
}

// blame puts a strategy's name and status before a verdict against it.
func blame(name string, err error) error {
	if fault, ok := errors.AsType[*bench.Fault](err); ok {
		return fmt.Errorf("%s failed (%s): %w", name, fault.Status, err)
	}
	return err
}
