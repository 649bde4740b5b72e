package main

import (
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"github.com/spf13/cobra"
)

// outsideFlags bring in bots and games files.
type outsideFlags struct {
	bots, games []string
	settings    outside.Settings
	logFile     string

	strategies []outside.Strategy
}

func outsideFlagNames() []string { return []string{"bot", "games", "bot-timeout", "bot-log"} }

func (f *outsideFlags) add(cmd *cobra.Command, games bool) {
	cmd.Flags().StringArrayVar(&f.bots, "bot", nil, "run this `command` as a strategy; 'name=COMMAND' names it")
	addDuration(cmd, &f.settings.Timeout, "bot-timeout", "how long a bot may take for one answer (default 2m)")
	cmd.Flags().StringVar(&f.logFile, "bot-log", "", "record the exchange with the bots in this `file`")
	if games {
		cmd.Flags().StringArrayVar(&f.games, "games", nil, "score this games `file` as a strategy; 'name=FILE' names it")
	}
}

// resolve reads and names the outside strategies, before any work.
func (l *lab) resolve(cmd *cobra.Command, f *outsideFlags) error {
	f.settings.Note = l.note
	if progress.IsTerminal(l.stderr) {
		f.settings.Waiting = l.note
	}
	if len(f.bots) == 0 {
		if err := refuse(cmd, "without --bot", "bot-timeout", "bot-log"); err != nil {
			return err
		}
	} else if f.logFile != "" {
		if err := l.files.Writes("--bot-log", f.logFile); err != nil {
			return err
		}
		log := wholefile.NewLog(f.logFile)
		f.settings.Log, l.cleanUps = log, append(l.cleanUps, log.Close)
	}
	for i, values := range [][]string{f.bots, f.games} {
		for _, value := range values {
			s, err := outside.Parse([]string{outside.Bot, outside.Games}[i], value)
			if err == nil {
				err = l.files.Reads("--"+s.Flag, s.Files()...)
			}
			if err != nil {
				return err
			}
			s.Settings = f.settings
			f.strategies = append(f.strategies, s)
		}
	}
	return outside.Name(f.strategies, l.builtIn.Names(results.Puzzles()...))
}
