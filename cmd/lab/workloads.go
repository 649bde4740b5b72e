package lab

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/cmd/lab/internal/plan"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// workloadFlags say what strategies are run on.
type workloadFlags struct {
	rules         ruleFlags
	fewest, most  int // disks
	pegs, maxSize int
	sample        int
	pairs, growth bool
	eitherStart   bool
	caseFiles     []string
	cases         []bench.BucketCases
}

func (f *workloadFlags) add(cmd *cobra.Command) {
	f.rules.add(cmd)
	f.rules.addMaxTurns(cmd)
	cmd.Flags().Var(&value{"N|A..B", "", f.parseDisks}, "disks", "Hanoi: the number of disks, or a range such as 1..22")
	f.pegs = 3
	addWhole(cmd, &f.pegs, "pegs", 3, hanoi.MaxPegs, "Hanoi: the number of pegs")
	cmd.Flags().BoolVar(&f.pairs, "pairs", false, "Hanoi: every position to every position, on three pegs")
	addCount(cmd, &f.maxSize, "max-size", noLimit, "buckets: every pair of sizes and every goal up to this")
	cmd.Flags().BoolVar(&f.growth, "growth", false, "buckets: the growth series, with sizes from 10 to 10^18")
	cmd.Flags().Var(&value{"either", "", func(text string) error {
		f.eitherStart = strings.EqualFold(text, "either")
		if !f.eitherStart {
			return errors.New("it must be either; for one bucket alone, list the problems in a file of --cases")
		}
		return nil
	}}, "start", "buckets: the solver may fill either bucket first (default it is told which)")
	cmd.Flags().StringArrayVar(&f.caseFiles, "cases", nil,
		"buckets: the cases in this CSV `file`, with the columns one,two,goal,start")
	addCount(cmd, &f.sample, "sample", 10_000_000,
		"run on only so many instances, drawn with the seed, and give an interval for the mean")
}

func (f *workloadFlags) parseDisks(text string) (err error) {
	f.fewest, f.most, err = parseRange(text, hanoi.MaxDisks)
	return err
}

// readInputs reads and checks what the command line brings in, before any work.
func (l *lab) readInputs(cmd *cobra.Command, from *outsideFlags, f *workloadFlags) error {
	if err := l.resolve(cmd, from); err != nil {
		return err
	}
	return l.readCases(f)
}

func (l *lab) readCases(f *workloadFlags) error {
	if err := l.files.Reads("--cases", f.caseFiles...); err != nil {
		return err
	}
	for _, path := range f.caseFiles {
		cases, err := bench.ReadCases(path, l.note)
		if err != nil {
			return err
		}
		if f.eitherStart {
			cases = bench.EitherStart(cases).(bench.BucketCases)
		}
		if slices.ContainsFunc(f.cases, func(other bench.BucketCases) bool { return slices.Equal(other, cases) }) {
			return fmt.Errorf("--cases %s: the same cases are given twice", path)
		}
		f.cases = append(f.cases, cases)
	}
	return nil
}

// sizes returns what the flags say, once the cases have been read.
func (f *workloadFlags) sizes(cmd *cobra.Command) (plan.Sizes, error) {
	game, err := f.rules.workload(cmd)
	sizes := plan.Sizes{
		Game:        game,
		FewestDisks: f.fewest, MostDisks: f.most, Pairs: f.pairs,
		MaxSize: f.maxSize, Growth: f.growth, Cases: f.cases, EitherStart: f.eitherStart,
		Sample: int64(f.sample),
	}
	if cmd.Flags().Changed("pegs") {
		sizes.Pegs = f.pegs
	}
	return sizes, err
}
