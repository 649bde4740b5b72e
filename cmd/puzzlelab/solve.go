package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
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

// flushAfter writes what is left of a listing, and returns the listing's error. After a
// time-out or an interruption it leaves the buffer alone, as the solver may still hold it.
func flushAfter(ctx context.Context, out *bufio.Writer, err error) error {
	if fault, ok := errors.AsType[*bench.Fault](err); ctx.Err() != nil || ok && fault.Status == results.Timeout {
		return cmp.Or(err, ctx.Err())
	}
	flushErr := out.Flush()
	return cmp.Or(err, flushErr)
}
