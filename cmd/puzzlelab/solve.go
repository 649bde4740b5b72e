package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"
)

func (l *lab) solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve numberley|hanoi|buckets",
		Short: "Solve one instance, step by step",
		Example: `  puzzlelab solve numberley 5081
  puzzlelab solve hanoi 3
  puzzlelab solve buckets 3 5 1`,
		RunE: func(_ *cobra.Command, args []string) error {
			_, err := puzzleArgument(args)
			return cmp.Or(err, errors.New("solve needs a puzzle: numberley, hanoi or buckets"))
		},
	}
	cmd.AddCommand(l.solveNumberleyCommand(), l.solveHanoiCommand(), l.solveBucketsCommand())
	return cmd
}
