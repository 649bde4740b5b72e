package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/cmd/lab/internal/grade"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

type gradeFlags struct {
	names                     []string
	terms                     grade.Terms
	weights                   grade.Weights
	overridesFile, rosterFile string
	workloads                 workloadFlags
	outside                   outsideFlags
	output                    outputFlags
	options                   bench.Options

	overrides map[string]grade.Terms
	roster    *grade.Roster
	fileNames map[string]string // by submission
	adviser   grade.Adviser
	trial     bench.Workload // on which a submission's programs are compared
	printed   bool           // Gradescope's result
}

// gradescopeTime leaves a part of that site's usual ten minutes for the feedback.
const gradescopeTime = 8 * time.Minute

func (l *lab) gradeCommand() *cobra.Command {
	f := gradeFlags{weights: grade.UsualWeights()}
	cmd := &cobra.Command{
		Use:   "grade numberley|hanoi|buckets DIR|FILE.zip",
		Short: "Build, run and mark a class's submissions",
		Long: `It takes a download from Canvas or Moodle, or a folder with a file or a folder for each student. A
submission is a player in Python, C, C++, Java, JavaScript, Go or Rust, or an executable. It is
built once, in a copy, and is run on every instance. The lab finds out which of its files plays and
how to talk to that, unless the flags say so.

Submissions run in a sandbox, which needs Linux and bubblewrap, unless you give --sandbox=false.

` + sheet.Wrap(f.weights.Rule()) + `

Submissions that fail are rows like any other: the exit code is 0 once all have been marked.`,
		Example: "  puzzlelab grade numberley scripts/players --out marks",
		Args:    arguments(2, 2), ValidArgs: results.Puzzles(),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := l.grade(cmd, args, &f)
			if err != nil && f.output.format == "gradescope" && !f.printed {
				_ = l.printJSON(grade.NotMarked(err)) // main reports a failed write
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.output.dir, "out", "", "write the gradebook, a feedback file for each submission, the results and the page into this `folder`")
	flags.StringVar(&f.rosterFile, "roster", "", "Canvas's gradebook or Moodle's grading worksheet; with this `file`, --out gets import.csv")
	flags.StringVar(&f.overridesFile, "overrides", "", "a CSV `file` with the columns submission,flags, for flags that hold for one submission")
	flags.Var(&value{"A,B", "70,30", f.parseWeights}, "points", "the points for being right, and for being good")
	addChoice(cmd, &f.output.format, "format", "csv is the gradebook, and gradescope is for a single submission", "table", "markdown", "latex", "csv", "json", "gradescope")
	addTerms(cmd, &f.terms)
	addStrategies(cmd, &f.names, l.builtIn, "the built-in strategies to show beside them (default all that suit)")
	addThreads(cmd, &f.options.Threads)
	addSeed(cmd, &f.options.Seed, "the seed for --sample and the random guesser")
	addDuration(cmd, &f.options.Timeout, "timeout", "the time limit for one submission on one workload (default none, or 8m in all for gradescope)")
	f.outside.sandbox = true
	f.outside.addSettings(cmd, "")
	f.workloads.add(cmd)
	return cmd
}

func (f *gradeFlags) parseWeights(text string) error {
	first, second, _ := strings.Cut(text, ",")
	passing, err := strconv.ParseFloat(strings.TrimSpace(first), 64)
	quality, otherErr := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if f.weights = (grade.Weights{Passing: passing, Quality: quality}); err != nil || otherErr != nil ||
		!(min(passing, quality) >= 0 && f.weights.Most() > 0 && f.weights.Most() <= 1e6) {
		return errors.New("it must be two numbers from 0 up, such as 70,30, that are not both 0")
	}
	return nil
}

func (l *lab) grade(cmd *cobra.Command, args []string, f *gradeFlags) error {
	began := time.Now()
	puzzle, err := puzzleArgument(args)
	if err != nil {
		return err
	}
	if l.goos == "windows" {
		return errors.New("grade cannot run submissions on Windows, as they need a Unix terminal: run the lab under WSL")
	}
	class, err := grade.Open(args[1], l.builtIn.Names(results.Puzzles()...), f.output.format == "gradescope")
	if l.cleanUps = append(l.cleanUps, class.Close); err != nil {
		return err
	}
	if err := l.prepareGrading(cmd, f, puzzle, args[1], class.Submissions); err != nil {
		return err
	}
	choices, err := l.choosePrograms(cmd.Context(), f, class.Submissions)
	if err != nil {
		return err
	}
	f.outside.strategies = lists.Map(choices, func(c grade.Choice) outside.Source { return c.Source })
	jobs, hidden, err := l.planGrading(cmd, f, puzzle)
	if err != nil {
		return err
	}
	l.warnOf(jobs)
	f.options.Count, f.options.Command, f.options.Progress = 1, l.commandLine(), l.watch(cmd, f.outside.strategies)
	f.options.Detail = f.output.needsDetail() || f.output.format == "gradescope"
	if f.output.format == "gradescope" && f.options.Timeout == 0 {
		f.options.Timeout = max(gradescopeTime-time.Since(began), 10*time.Second)
	}
	doc := f.adviser.Run(cmd.Context(), jobs, f.options, choices)
	grade.AddReview(doc, choices)
	board := grade.Rank(doc, f.weights, choices)
	board.Rows = slices.DeleteFunc(board.Rows, func(r *grade.Row) bool { return hidden[r.Name] })
	doc.Results = slices.DeleteFunc(doc.Results, func(e results.Entry) bool { return hidden[e.Strategy] })
	return l.deliverMarks(cmd.Context(), f, doc, board)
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

// prepareGrading checks the flags and the files, before anything is built.
func (l *lab) prepareGrading(cmd *cobra.Command, f *gradeFlags, puzzle, from string, submissions []grade.Submission) error {
	if err := cmp.Or(l.readCases(&f.workloads), l.files.Reads("the submissions", from), l.resolveSettings(cmd, &f.outside)); err != nil {
		return err
	}
	for _, language := range f.terms.Languages {
		if err := l.files.Reads("--run", outside.FilesIn(language.Command...)...); err != nil {
			return err
		}
	}
	f.outside.asClass, f.outside.settings.Terse = true, true // the gradebook has each one's dialogue
	f.outside.settings.IsSubmission = true
	f.terms.Settings = f.outside.settings
	check := func(t grade.Terms) error { return l.checkTerms(cmd, f, puzzle, t) }
	if err := cmp.Or(check(f.terms), l.readClassFiles(f, puzzle, submissions, check)); err != nil {
		return err
	}
	if sandbox := f.outside.settings.Sandbox; sandbox != nil {
		sandbox.Hidden = []string{from, cmp.Or(f.output.dir, from)}
	} else {
		l.say("without the sandbox, the submissions can reach the network, your files and each other")
	}
	if !cmd.Flags().Changed("out") {
		return refuse(cmd, "without --out", "roster")
	}
	if wholefile.Within(f.output.dir, from) {
		return fmt.Errorf("--out %s lies within %s, where it would be taken for a submission: choose another folder", f.output.dir, from)
	}
	f.fileNames = grade.FileNames(submissions)
	return l.claimMarks(cmd.Context(), f)
}

// checkTerms plans the jobs of one submission, to see that the flags fit and that none would be skipped.
func (l *lab) checkTerms(cmd *cobra.Command, f *gradeFlags, puzzle string, t grade.Terms) error {
	if err := l.checkMemoryLimit(t.Settings); err != nil {
		return err
	}
	const name = "a submission"
	f.outside.strategies = []outside.Source{{Flag: outside.Player, Name: name, Settings: t.Settings}}
	jobs, err := l.plan(cmd, puzzle, &f.workloads, &f.outside, f.names, f.options.Seed)
	for _, job := range lists.Where(jobs, func(j bench.Job) bool { return j.Key().Strategy == name }) {
		if job.Skipped() != "" {
			return fmt.Errorf("no submission can be run on %s: %s", job.Key().Workload, job.Skipped())
		}
		if tower, ok := job.Workload().(bench.Hanoi); ok {
			f.trial = bench.Hanoi{Disks: 7, Pegs: tower.Pegs} // few demonstrations have so many
		} else if f.trial == nil {
			f.trial, _ = harness.Sample(harness.Unsampled(job.Workload()), 12, 1)
		}
	}
	return err
}

// readClassFiles reads --roster and --overrides.
func (l *lab) readClassFiles(f *gradeFlags, puzzle string, submissions []grade.Submission, check func(grade.Terms) error) (err error) {
	if f.overrides = map[string]grade.Terms{}; f.overridesFile != "" {
		err = cmp.Or(l.files.Reads("--overrides", f.overridesFile),
			grade.ReadOverrides(f.overridesFile, submissions, func(name string, flags []string) (err error) {
				f.overrides[name], err = overridden(f.terms, puzzle, flags)
				return cmp.Or(err, check(f.overrides[name]))
			}))
	}
	if f.rosterFile != "" && err == nil {
		f.roster, err = grade.ReadRoster(f.rosterFile, submissions)
		err = cmp.Or(err, l.files.Reads("--roster", f.rosterFile))
	}
	return err
}

// choosePrograms builds the submissions in a temporary folder, and finds the program that plays in each.
func (l *lab) choosePrograms(ctx context.Context, f *gradeFlags, submissions []grade.Submission) ([]grade.Choice, error) {
	dir, err := l.temporaryFolder()
	if err != nil {
		return nil, err
	}
	builder := grade.Builder{Dir: dir, Threads: f.options.ThreadCount(), Progress: l.progress.Task}
	builder.TermsOf = func(s grade.Submission) grade.Terms {
		if own, ok := f.overrides[s.Name]; ok {
			return own
		}
		return f.terms
	}
	candidates, err := builder.Build(ctx, submissions)
	choices := make([]grade.Choice, len(candidates))
	for i := 0; i < len(candidates) && err == nil; i++ {
		l.progress.Task("finding the programs that play", int64(i), int64(len(candidates)))
		choices[i], err = grade.Choose(candidates[i], func(s outside.Source, limit time.Duration) (results.Entry, error) {
			strategies, err := bench.StrategiesFrom(f.trial, []outside.Source{s})
			options := bench.Options{Count: 1, Threads: f.options.Threads, Timeout: limit}
			doc, runErr := bench.Run(ctx, harness.Jobs(f.trial, strategies), options)
			if err := cmp.Or(err, runErr); err != nil {
				return results.Entry{}, err
			}
			return doc.Results[0], nil
		})
	}
	return choices, err
}
