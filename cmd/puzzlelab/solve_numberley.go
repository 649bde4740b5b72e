package main

import (
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/coach"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/spf13/cobra"
)

func (l *lab) solveNumberleyCommand() *cobra.Command {
	var rules ruleFlags
	var choice choiceFlags
	var format string
	cmd := &cobra.Command{
		Use:   "numberley SECRET",
		Short: "Show a guesser's game against one secret",
		Example: `  puzzlelab solve numberley 5081
  puzzlelab solve numberley 3632 --rules mastermind --strategy minimax`,
		Args: arguments(1, numberley.MaxLength),
		RunE: func(cmd *cobra.Command, args []string) error {
			w, err := rules.workload(cmd)
			if err != nil {
				return err
			}
			secret, err := coach.ParseSecret(strings.Join(args, " "), w.Rules)
			if err != nil {
				return err
			}
			s, err := l.chooseGuesser(cmd, &choice, w, coach.QuickGuesser(w))
			if err != nil {
				return err
			}
			var played coach.Game
			err = w.Play(cmd.Context(), s, secret, choice.options, played.Add)
			if format == "json" && err == nil {
				return l.printJSON(played.Fields(secret, s.Name))
			}
			if format != "json" && len(played.Turns) > 0 {
				table := played.Sheet(w)
				table.Title = coach.DescribeGame(w.Rules)
				if err == nil {
					table.Notes = []string{s.Name + " finds " + secret.String() + " in " + words.Count(len(played.Turns), "guess") + "."}
				}
				_ = sheet.WriteText(l.stdout, table)
			}
			return withName(s.Name, err)
		},
	}
	choice.add(cmd, l.builtIn, results.Numberley, "the best that answers at once")
	addChoice(cmd, &format, "format", "how to print the game", "table", "json")
	rules.add(cmd)
	rules.addMaxTurns(cmd)
	return cmd
}
