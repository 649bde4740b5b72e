package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/gate"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/spf13/cobra"
)

type checkFlags struct {
	baseline, results, against, format string
	update, allowDrop                  bool
	compare                            gate.Options
	speed                              gate.SpeedOptions
	run                                bench.Options
	workloads                          workloadFlags
	outside                            outsideFlags
}

// sizeFlagNames are the flags that describe a new workload, which a baseline
// otherwise does itself.
func sizeFlagNames() []string {
	return append(ruleFlagNames(), "disks", "pegs", "pairs", "max-size", "growth")
}

func (l *lab) checkCommand() *cobra.Command {
	f := checkFlags{speed: gate.SpeedOptions{Threshold: 10, Samples: gate.DefaultSamples}}
	cmd := &cobra.Command{
		Use:   "check [numberley|hanoi|buckets]",
		Short: "Fail if a strategy has got worse",
		Long: `The regression gate.

With --baseline it reruns the entries of a baseline, or of any saved results.json, and compares what
is exact on every machine: status, instances, solved, total, worst, work and digest. --update writes
the baseline; with --bot, --games or --strategy it records only the strategies named.

With --against it times this binary and an older one, interleaved, and compares time and allocation.

A regression is exit 1. If nothing could be compared, that is exit 2 and never a pass.`,
		Example: `  puzzlelab check numberley --baseline mine.json --update --bot 'python3 scripts/bots/numberley.py'
  puzzlelab check --baseline mine.json --bot 'python3 scripts/bots/numberley.py'
  puzzlelab check hanoi --baseline bench/baseline.json --strategy blocks --strict`,
		Args: arguments(0, 1), ValidArgs: results.Puzzles(),
		RunE: func(cmd *cobra.Command, args []string) error { return l.check(cmd, args, &f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.baseline, "baseline", "", "the `file` to compare with")
	flags.StringVar(&f.results, "results", "", "take this saved `file` as the new results, and run nothing")
	flags.BoolVar(&f.compare.Strict, "strict", false, "fail on better or merely different results too")
	addPercent(cmd, &f.compare.WorkTolerance, "work-tolerance", "let work change by this percentage")
	flags.BoolVar(&f.update, "update", false, "write the baseline, creating it if need be")
	flags.BoolVar(&f.allowDrop, "allow-drop", false, "let --update drop entries that no longer run")
	flags.StringVar(&f.against, "against", "", "compare time and allocation with this older `binary`")
	addPercent(cmd, &f.speed.Threshold, "threshold", "with --against, the growth that is allowed")
	addCount(cmd, &f.speed.Samples, "count", 1000, "with --against, the samples a side")
	addStrategies(cmd, &f.compare.Strategies, l.builtIn, "check only these strategies")
	addChoice(cmd, &f.format, "format", "how to print the verdict", "table", "markdown", "json", "junit")
	addThreads(cmd, &f.run.Threads)
	addDuration(cmd, &f.run.Timeout, "timeout", "the time limit for one strategy on one workload (default none)")
	flags.Uint64Var(&f.run.Seed, "seed", 1, "the seed of a new baseline")
	f.outside.add(cmd, true)
	f.workloads.add(cmd)
	return cmd
}

// validate refuses the flags that do not apply to the kind of check asked for.
func (f *checkFlags) validate(cmd *cobra.Command) error {
	running := slices.Concat(outsideFlagNames(), sizeFlagNames(), []string{"cases", "threads", "timeout", "seed"})
	if f.against != "" {
		return refuse(cmd, "with --against", append(running, "baseline", "results", "strict", "work-tolerance", "update", "allow-drop")...)
	}
	if f.baseline == "" {
		return errors.New("check needs something to compare with: add --baseline FILE or --against OLD_BINARY")
	}
	errs := []error{refuse(cmd, "without --against", "threshold", "count")}
	if f.results != "" {
		errs = append(errs, refuse(cmd, "with --results, which runs nothing", running...))
	}
	if f.update {
		return cmp.Or(append(errs, refuse(cmd, "with --update", "strict", "work-tolerance", "format"))...)
	}
	return cmp.Or(append(errs, refuse(cmd, "without --update: the baseline says what to run", append(sizeFlagNames(), "seed", "allow-drop")...))...)
}

func (l *lab) check(cmd *cobra.Command, args []string, f *checkFlags) (err error) {
	if f.compare.Puzzle, err = puzzleArgument(args); err != nil {
		return err
	}
	if err := cmp.Or(f.validate(cmd), f.outside.resolve(cmd, l.builtIn), l.readCases(&f.workloads)); err != nil {
		return err
	}
	f.run.Count, f.run.Progress = 1, l.progress.job
	var v *gate.Verdict
	switch {
	case f.update:
		return l.updateBaseline(cmd, f)
	case f.against != "":
		v, err = l.checkSpeed(cmd, f)
	default:
		v, err = l.checkBaseline(cmd, f)
	}
	l.progress.finish()
	if err != nil {
		return err
	}
	err = map[string]func(io.Writer) error{
		"table": v.WriteTable, "markdown": v.WriteMarkdown, "junit": v.WriteJUnit,
		"json": func(io.Writer) error { return l.printJSON(v) },
	}[f.format](l.stdout)
	if err == nil && !v.Passed {
		return errVerdict
	}
	return err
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
	f.speed.Filter = f.compare.Filter
	f.speed.Progress = func(round string, done, total int64) { l.progress.set(round, round, done, total) }
	return gate.Speed(cmd.Context(), old, self, f.speed)
}

func (l *lab) checkBaseline(cmd *cobra.Command, f *checkFlags) (*gate.Verdict, error) {
	baseline, err := results.LoadFigures(f.baseline)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s is missing: --update creates it", f.baseline)
	}
	if err != nil {
		return nil, err
	}
	if f.results != "" {
		current, err := results.LoadFigures(f.results)
		if err != nil {
			return nil, err
		}
		return gate.CompareSaved(baseline, current, f.compare)
	}
	jobs, err := l.rerun(f, baseline, f.compare.Filter)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.baseline, err)
	}
	if unused := f.unused(jobs); unused != "" {
		return nil, fmt.Errorf("%s has no entry to check for %s: --update adds one", f.baseline, unused)
	}
	f.run.Seed = baseline.Seed
	current, err := bench.Run(cmd.Context(), jobs, f.run)
	if err != nil {
		return nil, err
	}
	return gate.Compare(baseline, current, f.compare)
}

// rerun returns the jobs for a baseline's entries. An outsider takes part only in
// the workloads on which the baseline has it.
func (l *lab) rerun(f *checkFlags, baseline *results.Document, filter gate.Filter) ([]bench.Job, error) {
	return gate.Jobs(baseline, filter, gate.Sources{Cases: f.workloads.cases, Lineup: func(w bench.Workload) (bench.Lineup, error) {
		label := w.Label()
		return l.lineup(&f.outside, w, func(name string) bool {
			key := results.Key{Puzzle: w.Puzzle(), Workload: label, Strategy: name}
			return slices.ContainsFunc(baseline.Results, func(e results.Entry) bool { return e.Key == key })
		})
	}})
}

// unused names a bot, games file or cases file on the command line that no job uses.
func (f *checkFlags) unused(jobs []bench.Job) string {
	for _, name := range f.outside.names() {
		if !slices.ContainsFunc(jobs, func(j bench.Job) bool { return j.Key().Strategy == name }) {
			return strconv.Quote(name)
		}
	}
	for i, cases := range f.workloads.cases {
		if label := cases.Label(); !slices.ContainsFunc(jobs, func(j bench.Job) bool { return j.Key().Workload == label }) {
			return "the cases in " + f.workloads.caseFiles[i]
		}
	}
	return ""
}
