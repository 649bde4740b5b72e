package main

import (
	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/cmd/puzzlelab/internal/coach"
)

func (l *lab) assistCommand() *cobra.Command {
	var rules ruleFlags
	var format string
	cmd := &cobra.Command{
		Use:   "assist [GUESS:REPLY...]",
		Short: "Get guesses for a game that you are playing elsewhere",
		Long: `The lab suggests guesses, and you type the replies: 3-2, 3 2 or 32 (common, then placed), or 2A1B
or 2b1c (placed, then misplaced). Given the turns so far as arguments, it answers once and exits.
If no number fits, it says which reply may be wrong.`,
		Example: `  puzzlelab assist
  puzzlelab assist 1234:1-0 5678:2-1 --format json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			w, err := rules.workload(cmd)
			if err != nil {
				return err
			}
			d := coach.NewDialogue(l.stdin, l.stdout)
			if len(args) == 0 && format != "json" {
				return d.Assist(cmd.Context(), w)
			}
			history, err := coach.ParseHistory(args, w)
			if err != nil {
				return err
			}
			if len(history) > 0 && w.First != 0 && history[0].Guess != w.First {
				return refuse(cmd, "to a game that opened otherwise", "first")
			}
			advice, err := coach.Advise(cmd.Context(), w, history)
			if err != nil {
				return err
			}
			if format == "json" {
				err = l.printJSON(advice.Fields)
			} else {
				d.Repeat(w.Notation, history...)
				d.Tell(advice.Paragraphs...)
			}
			if err == nil && !advice.Possible {
				return errNegative
			}
			return err
		},
	}
	addChoice(cmd, &format, "format", "json answers once", "table", "json")
	rules.add(cmd)
	return cmd
}
