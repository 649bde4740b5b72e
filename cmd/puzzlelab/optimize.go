package main

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/optimal"
)

type optimizeFlags struct {
	rules             ruleFlags
	output            outputFlags
	search            optimal.Options
	timeout, budget   time.Duration
	export, objective string
	shard, shards     int
}

func (l *lab) optimizeCommand() *cobra.Command {
	var f optimizeFlags
	cmd := &cobra.Command{
		Use:   "optimize",
		Short: "Prove the least total of guesses, by exact search",
		Long: `Find a strategy with the least possible total of guesses, by exact branch and bound, and have the
referee replay it. Numberley takes seconds; larger games can take hours, so --state lets a search
resume, and --shard spreads it over machines. For a game too large to prove, --budget gives the best
strategy that is found in the time, and a total that no strategy can be below.`,
		Example: `  puzzlelab optimize --rules mastermind
  puzzlelab optimize --rules mastermind --max-guesses 5 --export best.txt
  puzzlelab optimize --length 5 --budget 1s
  puzzlelab optimize --rules mastermind --state state --shard 1/2`,
		Args: onlyNumberley, ValidArgs: []string{results.Numberley},
		RunE: func(cmd *cobra.Command, _ []string) error {
			w, err := f.rules.workload(cmd)
			if err != nil {
				return err
			}
			if f.objective == results.FewestAtWorst {
				f.search.Objective = optimal.FewestAtWorst
				if err := refuse(cmd, "to this objective, which tries one limit on guesses after another", "max-guesses", "shard", "budget"); err != nil {
					return err
				}
			}
			if f.budget > 0 {
				if err := refuse(cmd, "with --budget, which sets the time of a whole search", "timeout", "shard"); err != nil {
					return err
				}
			}
			w.MaxGuesses = f.search.MaxGuesses
			if f.shards > 0 {
				return l.solveShard(cmd, &f, w)
			}
			return l.optimize(cmd, &f, w)
		},
	}
	addChoice(cmd, &f.objective, "objective", "what to make least; the second is the worst case, and then the secrets that need it", "total", results.FewestAtWorst)
	addCount(cmd, &f.search.MaxGuesses, "max-guesses", bench.MostTurns, "find the best strategy that never needs more guesses than this")
	cmd.Flags().StringVar(&f.export, "export", "", "write the strategy to this games `file`")
	cmd.Flags().Var(&value{"I/N", "", f.parseShard}, "shard", "solve only share I, from 1, of N shares of the subproblems into --state")
	addSearchFlags(cmd, &f.search)
	addThreads(cmd, &f.search.Threads)
	addDuration(cmd, &f.timeout, "timeout", "give up after this long, and print the bounds")
	addDuration(cmd, &f.budget, "budget", "stop after this long with the best strategy so far, proved or not")
	f.output.add(cmd)
	f.rules.add(cmd)
	return cmd
}

func (f *optimizeFlags) parseShard(text string) error {
	index, count, _ := strings.Cut(text, "/")
	f.shard, _ = strconv.Atoi(index)
	f.shards, _ = strconv.Atoi(count)
	if f.shard < 1 || f.shard > f.shards {
		return errors.New("it must be I/N with I from 1 to N, such as 3/8")
	}
	return nil
}

func (l *lab) solveShard(cmd *cobra.Command, f *optimizeFlags, w bench.Numberley) error {
	if f.search.State == "" {
		return errors.New("--shard needs a folder for its share: add --state DIR")
	}
	if err := refuse(cmd, "to a shard, but to the last plain run", "export", "out", "pdf", "paper", "format"); err != nil {
		return err
	}
	return l.search(cmd.Context(), w, f.search, f.timeout, func(ctx context.Context, search *optimal.Search) error {
		count, err := search.SolveShare(ctx, f.shard, f.shards)
		if err == nil {
			l.say("shard %d/%d is solved (%s); when all are, run once more without --shard", f.shard, f.shards, words.Count(count, "subproblem"))
		}
		return err
	})
}

func (l *lab) optimize(cmd *cobra.Command, f *optimizeFlags, w bench.Numberley) error {
	if err := l.prepare(cmd, &f.output); err != nil {
		return err
	}
	if cmd.Flags().Changed("export") {
		if err := l.files.Writes("--export", f.export); err != nil {
			return err
		}
	}
	var doc *results.Document
	var tree *numberley.Tree
	err := l.search(cmd.Context(), w, f.search, f.timeout, func(ctx context.Context, search *optimal.Search) (err error) {
		options := bench.Options{Threads: f.search.Threads, Seed: 1, Detail: f.output.needsDetail(), Command: l.commandLine()}
		if f.budget > 0 {
			doc, tree, err = w.Improve(ctx, search, f.budget, options)
		} else {
			doc, tree, err = w.Optimize(ctx, search, options)
		}
		return err
	})
	if errors.Is(err, optimal.ErrImpossible) {
		return l.impossible(f.output.format, strings.TrimPrefix(err.Error(), "impossible: "))
	}
	if err != nil {
		return err
	}
	doc.Incomplete = cmd.Context().Err() != nil && doc.Results[0].Optimum == nil // a budget that was cut short
	if f.export != "" {
		err = l.write(doc, f.export, saveBytes(tree.AppendGames(nil, w.Rules.Secrets())))
	}
	deliverErr := l.deliver(cmd.Context(), &f.output, doc) // the result is printed even if the export failed
	return cmp.Or(err, deliverErr)
}
