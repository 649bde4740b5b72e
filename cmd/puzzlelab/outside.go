package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/bot"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"github.com/spf13/cobra"
)

// outsideFlags bring in bots and games files.
type outsideFlags struct {
	bots, games []string
	timeout     time.Duration
	logFile     string

	outsiders []outsider
	log       bytes.Buffer
}

func outsideFlagNames() []string { return []string{"bot", "games", "bot-timeout", "bot-log"} }

func (f *outsideFlags) add(cmd *cobra.Command, games bool) {
	cmd.Flags().StringArrayVar(&f.bots, "bot", nil, "run this `command` as a strategy; 'name=COMMAND' names it")
	addDuration(cmd, &f.timeout, "bot-timeout", "how long a bot may take for one answer (default 2m)")
	cmd.Flags().StringVar(&f.logFile, "bot-log", "", "record the exchange with the bots in this `file`")
	if games {
		cmd.Flags().StringArrayVar(&f.games, "games", nil, "score this games `file` as a strategy; 'name=FILE' names it")
	}
	// The log matters most when something has gone wrong, so it is written in any case.
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if f.logFile != "" && f.log.Len() > 0 {
			return cmp.Or(wholefile.Write(f.logFile, f.log.Bytes()), err)
		}
		return err
	}
}

// resolve reads and names the outsiders, before any work.
func (f *outsideFlags) resolve(cmd *cobra.Command, builtIn bench.Lineup) error {
	for i, spec := range slices.Concat(f.bots, f.games) {
		flag := "bot"
		if i >= len(f.bots) {
			flag = "games"
		}
		o, err := parseOutsider(flag, spec)
		if err != nil {
			return fmt.Errorf("--%s %q: %w", flag, spec, err)
		}
		f.outsiders = append(f.outsiders, o)
	}
	if len(f.bots) == 0 {
		if err := refuse(cmd, "without --bot", "bot-timeout", "bot-log"); err != nil {
			return err
		}
	} else if f.logFile != "" {
		if err := wholefile.Check(f.logFile); err != nil {
			return fmt.Errorf("--bot-log: %w", err)
		}
	}
	return nameOutsiders(f.outsiders, builtIn.Names(results.Puzzles()...))
}

func parseOutsider(flag, spec string) (outsider, error) {
	if _, err := os.Stat(spec); err == nil && flag == "games" {
		return outsider{flag: flag, words: []string{spec}}, nil
	}
	name, rest, err := cutName(spec)
	o := outsider{flag: flag, name: name, named: name != "", words: []string{rest}}
	if err == nil && flag == "bot" {
		if runtime.GOOS == "windows" {
			rest = strings.ReplaceAll(rest, `\`, "/") // a separator there, not an escape
		}
		o.words, err = shellquote.Split(rest)
	}
	if err == nil && (len(o.words) == 0 || o.words[0] == "") {
		err = errors.New("it is empty")
	}
	return o, err
}

func (f *outsideFlags) names() (names []string) {
	for _, o := range f.outsiders {
		names = append(names, o.name)
	}
	return names
}

// lineup returns the built-in strategies and those outsiders that are wanted. Games
// files are read for the workload, if it is Numberley.
func (l *lab) lineup(f *outsideFlags, w bench.Workload, wanted func(name string) bool) (bench.Lineup, error) {
	lineup := bench.Lineup{Numberley: slices.Clone(l.builtIn.Numberley), Hanoi: slices.Clone(l.builtIn.Hanoi), Buckets: slices.Clone(l.builtIn.Buckets)}
	for _, o := range f.outsiders {
		switch game, isNumberley := w.(bench.Numberley); {
		case wanted != nil && !wanted(o.name):
		case o.flag == "bot":
			b := bot.Bot{Name: o.name, Command: o.words, Timeout: f.timeout}
			if f.logFile != "" {
				b.Log = &f.log
			}
			if isTerminal(l.stderr) {
				b.Waiting = l.note
			}
			lineup.Numberley = append(lineup.Numberley, b.Guesser())
			lineup.Hanoi, lineup.Buckets = append(lineup.Hanoi, b.Hanoi()), append(lineup.Buckets, b.Buckets())
		case isNumberley:
			s, err := bench.ReadGames(o.name, o.words[0], game, l.note)
			if err != nil {
				return lineup, err
			}
			lineup.Numberley = append(lineup.Numberley, s)
		}
	}
	return lineup, nil
}
