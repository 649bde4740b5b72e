package lab

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/gate"
	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

type checkFlags struct {
	solverFlags
	baseline, results, against, revision, format string
	update, allowDrop                            bool
	compare                                      gate.Options
}

// sizeFlagNames are the flags that describe a new workload, which a baseline
// otherwise does itself.
func sizeFlagNames() (names []string) {
	for _, puzzle := range results.Puzzles() {
		names = append(names, flagsOf(puzzle).sizes...)
	}
	return append(names, "sample")
}

func (l *lab) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [numberley|hanoi|buckets]",
		Short: "Fail if a strategy has got worse",
		Long: `The regression gate.

With --baseline it reruns the entries of a baseline, or of any saved results.json, and compares what
is exact on every machine: status, instances, solved, total, worst, work and digest. --update writes
the baseline; with --strategy or outside strategies it records only those named.

With --against-rev it builds your own solver as it is now and as it was at a git revision, and
compares its answers, CPU time and peak memory. It needs no baseline, and changes nothing in the
repository. The puzzle is Numberley unless another is named.

With --against it times this binary and an older one, interleaved, and compares time and allocation.

A regression is exit 1. A check that could not fail, as when both sides are the same, is exit 2.`,
		Example: `  puzzlelab check numberley --length 3 --baseline mine.json --update --bot 'python3 scripts/bots/numberley.py'
  puzzlelab check --baseline mine.json --bot 'python3 scripts/bots/numberley.py'
  puzzlelab check hanoi --baseline bench/baseline.json --strategy blocks --strict`,
		Args: arguments(0, 1), ValidArgs: results.Puzzles(),
		RunE: func(cmd *cobra.Command, args []string) error { return l.check(cmd, args, &f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.baseline, "baseline", "", "the `file` to compare with")
	flags.StringVar(&f.results, "results", "", "take this saved `file` as the new results, and run nothing")
	flags.BoolVar(&f.compare.Strict, "strict", false, "fail on notes too: better or merely different results, or more wall time")
	addPercent(cmd, &f.compare.WorkTolerance, "work-tolerance", "let work change by this percentage")
	flags.BoolVar(&f.update, "update", false, "write the baseline, creating it if need be")
	flags.BoolVar(&f.allowDrop, "allow-drop", false, "let --update drop entries that no longer run")
	flags.StringVar(&f.against, "against", "", "compare time and allocation with this older `binary`")
	flags.StringVar(&f.revision, "against-rev", "", "compare your solver with itself at this git `revision`")
	addStrategies(cmd, &f.compare.Strategies, l.builtIn, "check only these strategies")
	addChoice(cmd, &f.format, "format", "how to print the verdict", "table", "markdown", "latex", "json", "junit")
	f.add(cmd, "90s, or 45s with --against-rev")
	return cmd
}

// validate refuses the flags that do not apply to the kind of check asked for.
func (f *checkFlags) validate(cmd *cobra.Command) error {
	running := slices.Concat(outsideFlagNames(), sizeFlagNames(), []string{"cases", "threads", "timeout", "seed"})
	ofBaselines := []string{"baseline", "results", "work-tolerance", "update", "allow-drop"}
	if cmd.Flags().Changed("against-rev") {
		return refuse(cmd, "with --against-rev", append(ofBaselines, "against", "strategy")...)
	}
	if f.against != "" {
		return refuse(cmd, "with --against", slices.Concat(running, ofBaselines, []string{"build", "strict"})...)
	}
	if f.baseline == "" {
		return errors.New("check needs something to compare with: add --baseline FILE, --against-rev REVISION or --against OLD_BINARY")
	}
	errs := []error{refuse(cmd, "without --against or --against-rev", "threshold", "count", "budget", "build")}
	if f.results != "" {
		errs = append(errs, refuse(cmd, "with --results, which runs nothing", running...))
	}
	if f.update {
		return cmp.Or(append(errs, refuse(cmd, "with --update", "strict", "work-tolerance", "format"))...)
	}
	return cmp.Or(append(errs, refuse(cmd, "without --update: the baseline says what to run", append(sizeFlagNames(), "seed", "allow-drop")...))...)
}

func (l *lab) check(cmd *cobra.Command, args []string, f *checkFlags) (err error) {
	f.compare.Puzzle, err = puzzleArgument(args)
	if err != nil && f.results != "" {
		f.compare.Puzzle, err = args[0], nil // saved results can be of any puzzle
	}
	if err == nil {
		err = f.validate(cmd)
	}
	if err == nil {
		err = cmp.Or(l.files.Reads("--baseline", f.baseline), l.files.Reads("--results", f.results))
	}
	if err == nil {
		f.outside.settings.Endings = true
		err = l.readInputs(cmd, &f.outside, &f.workloads)
	}
	if err != nil {
		return err
	}
	f.run.Count, f.run.Progress = 1, l.progress.Job
	file := gate.Baseline{
		Path: f.baseline, Results: f.results, Options: f.compare, Run: f.run, Note: l.note,
		BuiltIn: l.builtIn.Strategies(), Outside: f.outside.strategies,
		Sources: gate.Sources{Cases: f.workloads.cases}, CaseFiles: f.workloads.caseFiles,
	}
	var v *gate.Verdict
	switch {
	case f.update:
		return l.updateBaseline(cmd, f, file)
	case cmd.Flags().Changed("against-rev"):
		v, err = l.checkRevision(cmd, f)
	case f.against != "":
		v, err = l.checkSpeed(cmd, f)
	default:
		v, err = file.Check(cmd.Context())
	}
	l.progress.Finish()
	if err != nil {
		return err
	}
	if err = l.printVerdict(v, f.format); err == nil && !v.Passed {
		return errNegative
	}
	return err
}

func (l *lab) printVerdict(v *gate.Verdict, format string) error {
	return map[string]func(io.Writer) error{
		"table": v.WriteTable, "markdown": v.WriteMarkdown, "latex": v.WriteLaTeX, "junit": v.WriteJUnit,
		"json": func(io.Writer) error { return l.printJSON(v) },
	}[format](l.stdout)
}

// printUndecided gives whoever reads the output of check or history the error that took its place, unless that is
// a person. The format is looked for anew, since the error may lie in an earlier flag.
func (l *lab) printUndecided(cmd *cobra.Command, err error) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.SetOutput(io.Discard)
	format := flags.String("format", "", "")
	_ = flags.Parse(l.args)
	formats := map[string][]string{"check": {"json", "junit", "markdown"}, "history": {"json"}}[cmd.Name()]
	if slices.Contains(formats, *format) && !l.stdout.used.Load() {
		_ = l.printVerdict(gate.Undecided(err), *format) // the error is said in any case
	}
}

func (l *lab) checkRevision(cmd *cobra.Command, f *checkFlags) (*gate.Verdict, error) {
	f.speed.Budget = cmp.Or(f.speed.Budget, 45*time.Second) // the rest of a minute is for the exact figures
	p, err := l.project(cmd, &f.solverFlags, f.compare.Puzzle)
	if err != nil {
		return nil, err
	}
	p.Strict = f.compare.Strict
	return p.Check(cmd.Context(), f.revision)
}

func (l *lab) checkSpeed(cmd *cobra.Command, f *checkFlags) (*gate.Verdict, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	old := f.against
	if info, err := os.Stat(old); err == nil && !info.IsDir() && filepath.Base(old) == old {
		old = "." + string(filepath.Separator) + old // a file that is here wins over the search path
	}
	if path, err := exec.LookPath(old); err == nil && wholefile.Same(path, self) {
		return nil, fmt.Errorf("--against %s is this very binary, so the check could not fail: name the older one", f.against)
	}
	f.speed.Filter, f.speed.Threshold, f.speed.MemoryThreshold = f.compare.Filter, f.thresholds.Time, &f.thresholds.Memory
	f.speed.Progress = l.progress.Task
	return gate.Speed(cmd.Context(), old, self, f.speed)
}

func (l *lab) updateBaseline(cmd *cobra.Command, f *checkFlags, file gate.Baseline) error {
	if err := l.files.Writes("--baseline", f.baseline); err != nil {
		return err
	}
	if err := l.lock(cmd.Context(), f.baseline); err != nil {
		return err
	}
	if file.Exists() {
		if err := refuse(cmd, "to a baseline that exists, which has its own", "seed"); err != nil {
			return err
		}
	}
	err := file.Update(cmd.Context(), gate.Changes{
		Drop: f.allowDrop, NewWorkloads: given(cmd, sizeFlagNames()...) != "",
		Plan: func(names []string) ([]bench.Job, error) {
			puzzle, err := f.puzzleToAdd(cmd)
			if err != nil {
				return nil, err
			}
			return l.plan(cmd, puzzle, &f.workloads, &f.outside, names, f.run.Seed)
		},
	})
	if _, failed := errors.AsType[*gate.FailedError](err); failed {
		return negative(err)
	}
	return err
}

// puzzleToAdd returns the puzzle that was named or that the flags point to, or "" for all.
func (f *checkFlags) puzzleToAdd(cmd *cobra.Command) (string, error) {
	puzzle := pointedTo(cmd, f.compare.Puzzle)
	if puzzle == "" && f.outside.purpose() != harness.ForGo {
		return "", errors.New("name the puzzle that the program solves, as in `check numberley --update …`")
	}
	return puzzle, nil
}
