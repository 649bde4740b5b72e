package main

import (
	"bytes"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/coach"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"github.com/puzzlelab/puzzlelab/reports"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/spf13/cobra"
)

type exportFlags struct {
	rules        ruleFlags
	choice       choiceFlags
	format, file string
	depth        int
}

func (l *lab) exportCommand() *cobra.Command {
	f := exportFlags{depth: 2}
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write a guesser out, as a games file or for Graphviz",
		Long: `Write a guesser's whole strategy. A games file has a line for each secret, in ascending order: its
guesses separated by commas, ending with the secret. "run numberley --games FILE" scores one.`,
		Example: `  puzzlelab export --strategy entropy --out entropy.txt
  puzzlelab export --strategy optimal --format dot --depth 2`,
		Args: onlyNumberley, ValidArgs: []string{results.Numberley},
		RunE: func(cmd *cobra.Command, _ []string) error { return l.export(cmd, &f) },
	}
	f.choice.add(cmd, l.builtIn, results.Numberley, "the best that answers at once")
	addChoice(cmd, &f.format, "format", "what to write", "games", "dot")
	addCount(cmd, &f.depth, "depth", 1000, "for dot, how many guesses deep to go")
	cmd.Flags().StringVar(&f.file, "out", "", "write to this `file` (default standard output)")
	f.rules.add(cmd)
	f.rules.addMaxTurns(cmd)
	return cmd
}

func (l *lab) export(cmd *cobra.Command, f *exportFlags) error {
	w, err := f.rules.workload(cmd)
	if err == nil && f.format != "dot" {
		err = refuse(cmd, "without --format dot", "depth")
	}
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("out") {
		if err := l.files.Writes("--out", f.file); err != nil {
			return err
		}
	}
	name, tree, err := l.chosenTree(cmd, &f.choice, w, coach.QuickGuesser(w))
	if err != nil {
		return err
	}
	var b bytes.Buffer
	if f.format == "games" {
		b.Write(tree.AppendGames(nil, w.Rules.Secrets()))
	} else if err := reports.WriteDOT(&b, name, results.Detail{Tree: w.Flatten(tree), PlacedMisplaced: w.Notation == numberley.PlacedMisplaced}, f.depth); err != nil {
		return err
	}
	if f.file != "" {
		return wholefile.Write(f.file, b.Bytes())
	}
	_, err = b.WriteTo(l.stdout)
	return err
}

// chosenTree returns the name and the refereed tree of the guesser that the flags choose.
func (l *lab) chosenTree(cmd *cobra.Command, f *choiceFlags, w bench.Numberley, fallback string) (string, *numberley.Tree, error) {
	s, err := l.chooseGuesser(cmd, f, w, fallback)
	if err != nil {
		return "", nil, err
	}
	f.options.Progress = l.progress.Job
	tree, err := w.Tree(cmd.Context(), s, f.options)
	l.progress.Finish()
	return s.Name, tree, withName(s.Name, err)
}
