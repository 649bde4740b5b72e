package lab

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
)

func (l *lab) listCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:     "list [numberley|hanoi|buckets]",
		Short:   "List the puzzles and their strategies",
		Example: "  puzzlelab list",
		Args:    arguments(0, 1), ValidArgs: results.Puzzles(),
		RunE: func(_ *cobra.Command, args []string) error {
			puzzle, err := puzzleArgument(args)
			if err != nil {
				return err
			}
			list := slices.DeleteFunc(l.builtIn.List(), func(s bench.Listing) bool {
				return puzzle != "" && s.Puzzle != puzzle
			})
			if format == "json" {
				return l.printJSON(list)
			}
			for _, s := range list {
				l.printf("%-10s %-14s %s\n", s.Puzzle, s.Name, s.Description)
			}
			return nil
		},
	}
	addChoice(cmd, &format, "format", "how to print the list", "table", "json")
	return cmd
}
