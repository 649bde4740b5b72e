package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/cmd/puzzlelab/internal/grade"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/program"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

type gradeFlags struct {
	names     []string
	functions []string
	languages []program.Language
	workloads workloadFlags
	outside   outsideFlags
	output    outputFlags
	options   bench.Options
}

func (l *lab) gradeCommand() *cobra.Command {
	var f gradeFlags
	cmd := &cobra.Command{
		Use:   "grade numberley|hanoi|buckets DIR",
		Short: "Build, run and mark a folder of submissions",
		Long: `Each file or folder in DIR is one submission: a player in Python, C, C++, Java, JavaScript, Go or
Rust, or an executable. It is built once, outside DIR, and is run on every instance. The lab finds
out how to talk to each, unless the flags say so for all.

` + sheet.Wrap(grade.PointsRule) + `

Submissions that fail are rows like any other: the exit code is 0 once all have been marked.`,
		Example: "  puzzlelab grade numberley scripts/players --out marks",
		Args:    arguments(2, 2), ValidArgs: results.Puzzles(),
		RunE: func(cmd *cobra.Command, args []string) error { return l.grade(cmd, args, &f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addChoice(cmd, &f.output.format, "format", "csv is the gradebook, and gradescope is for a single submission", "table", "markdown", "latex", "csv", "json", "gradescope")
	flags.StringVar(&f.output.dir, "out", "", "write the gradebook, a feedback file for each submission, the results and the page into this `folder`")
	flags.Var(&value{"[EXT=]COMMAND", "", func(text string) error {
		language, err := program.ParseLanguage(text)
		if err == nil && slices.ContainsFunc(f.languages, language.IsForSameFiles) {
			return errors.New("an earlier --run is for the same files: give only one")
		}
		f.languages = append(f.languages, language)
		return err
	}}, "run", "how to run the files with an extension, or else all unknown ones, as in 'rb=ruby {file}'")
	markRepeatable(cmd, "run")
	addList(cmd, "function", "a,b", "call the first of these functions that a submission has, in place of running it", func(name string) error {
		if f.functions = append(f.functions, name); !outside.IsFunctionName(name) {
			return errors.New("give only the name of a function, as in hanoi")
		}
		return nil
	})
	addStrategies(cmd, &f.names, l.builtIn, "the built-in strategies to show beside them (default all that suit)")
	addThreads(cmd, &f.options.Threads)
	addSeed(cmd, &f.options.Seed, "the seed for --sample and the random guesser")
	addDuration(cmd, &f.options.Timeout, "timeout", "the time limit for one submission on one workload (default none)")
	f.outside.addSettings(cmd, "")
	f.workloads.add(cmd)
	return cmd
}

func (l *lab) grade(cmd *cobra.Command, args []string, f *gradeFlags) error {
	puzzle, err := puzzleArgument(args)
	if err != nil {
		return err
	}
	submissions, err := grade.Find(args[1], l.builtIn.Names(results.Puzzles()...))
	if err != nil {
		return err
	}
	if f.output.format == "gradescope" && len(submissions) > 1 {
		return fmt.Errorf("--format gradescope is for one submission, but %s has %d: name one file, or put the files of one submission into a folder within it", args[1], len(submissions))
	}
	if err := l.prepareGrading(cmd, f, puzzle, args[1], submissions); err != nil {
		return err
	}
	if f.outside.strategies, err = l.build(cmd.Context(), f, submissions); err != nil {
		return err
	}
	jobs, hidden, err := l.planGrading(cmd, f, puzzle)
	if err != nil {
		return err
	}
	l.warnOf(jobs)
	// One submission is finished before the next, so that an interruption leaves whole rows.
	order := outside.Names(f.outside.strategies)
	slices.SortStableFunc(jobs, func(a, b bench.Job) int {
		return slices.Index(order, a.Key().Strategy) - slices.Index(order, b.Key().Strategy)
	})
	f.options.Count, f.options.Command, f.options.Progress = 1, l.commandLine(), l.watch(cmd, f.outside.strategies)
	f.options.Detail = f.output.needsDetail() || f.output.format == "gradescope"
	doc, _ := bench.Run(cmd.Context(), jobs, f.options) // an interrupted run has results too
	board := grade.Rank(doc)
	board.Rows = slices.DeleteFunc(board.Rows, func(r *grade.Row) bool { return hidden[r.Name] })
	doc.Results = slices.DeleteFunc(doc.Results, func(e results.Entry) bool { return hidden[e.Strategy] })
	return l.deliverMarks(cmd.Context(), &f.output, doc, board, grade.FileNames(submissions))
}

// planGrading returns the jobs, and the built-in strategies that are run but not shown: the
// marks rest on the best of all that suit, whichever --strategy names.
func (l *lab) planGrading(cmd *cobra.Command, f *gradeFlags, puzzle string) (jobs []bench.Job, hidden map[string]bool, err error) {
	jobs, err = l.plan(cmd, puzzle, &f.workloads, &f.outside, f.names, f.options.Seed)
	if err != nil || len(f.names) == 0 {
		return jobs, nil, err
	}
	all, err := l.plan(cmd, puzzle, &f.workloads, &f.outside, nil, f.options.Seed)
	builtIn, hidden := l.builtIn.Names(puzzle), map[string]bool{}
	for _, job := range all {
		name := job.Key().Strategy
		if !slices.Contains(f.names, name) && slices.Contains(builtIn, name) {
			jobs, hidden[name] = append(jobs, job), true
		}
	}
	return jobs, hidden, err
}

// prepareGrading checks the flags and the folder of --out, before anything is built.
func (l *lab) prepareGrading(cmd *cobra.Command, f *gradeFlags, puzzle, dir string, submissions []grade.Submission) error {
	if err := l.readCases(&f.workloads); err != nil {
		return err
	}
	if err := l.files.Reads("a submission", lists.Map(submissions, func(s grade.Submission) string { return s.Path })...); err != nil {
		return err
	}
	for _, language := range f.languages {
		if err := l.files.Reads("--run", outside.FilesIn(language.Command...)...); err != nil {
			return err
		}
	}
	if err := l.resolveSettings(cmd, &f.outside); err != nil {
		return err
	}
	f.outside.asClass = true
	f.outside.settings.Terse = true // the gradebook has each one's dialogue
	f.outside.strategies = []outside.Source{{Flag: outside.Player, Name: submissions[0].Name,
		Settings: f.outside.settings}}
	if _, err := l.plan(cmd, puzzle, &f.workloads, &f.outside, f.names, f.options.Seed); err != nil {
		return err
	}
	if sandbox := f.outside.settings.Sandbox; sandbox != nil {
		sandbox.Hidden = []string{dir, cmp.Or(f.output.dir, dir)}
	} else {
		l.say("the submissions run with all your rights; --sandbox keeps them from the network, your files and each other")
	}
	if !cmd.Flags().Changed("out") {
		return nil
	}
	if wholefile.Within(f.output.dir, dir) {
		return fmt.Errorf("--out %s lies within %s, where it would be taken for a submission: choose another folder", f.output.dir, dir)
	}
	if wholefile.Within(dir, filepath.Join(f.output.dir, feedbackFolder)) {
		return fmt.Errorf("--out %s would put the feedback among the submissions: choose another folder", f.output.dir)
	}
	if err := l.claimFolder(cmd.Context(), f.output.dir, resultsFile, gradebookFile); err != nil {
		return err
	}
	return wholefile.MakeDir(filepath.Join(f.output.dir, feedbackFolder))
}

// build makes the players in a temporary folder, which goes when the command ends.
func (l *lab) build(ctx context.Context, f *gradeFlags, submissions []grade.Submission) ([]outside.Source, error) {
	dir, err := l.temporaryFolder()
	if err != nil {
		return nil, err
	}
	return grade.Builder{
		Dir: dir, Languages: f.languages, Functions: f.functions, Settings: f.outside.settings, Threads: f.options.ThreadCount(),
		Progress: l.progress.Task,
	}.Build(ctx, submissions)
}
