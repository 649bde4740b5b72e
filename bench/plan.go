package bench

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// A Lineup is the strategies to choose from, for each puzzle.
type Lineup struct {
	Numberley []guessers.Strategy
	Hanoi     []hanoi.Strategy
	Buckets   []buckets.Strategy
}

// BuiltIn returns the lab's own strategies. Append yours to run them side by side.
func BuiltIn() Lineup { return Lineup{guessers.Strategies(), hanoi.Strategies(), buckets.Strategies()} }

// A Listing names and describes a strategy.
type Listing struct {
	Puzzle      string `json:"puzzle"`
	Name        string `json:"name"`
	Description string `json:"description"`
}

// List returns every strategy of the lineup.
func (l Lineup) List() []Listing {
	var list []Listing
	for _, s := range l.Numberley {
		list = append(list, Listing{results.Numberley, s.Name, s.Description})
	}
	for _, s := range l.Hanoi {
		list = append(list, Listing{results.Hanoi, s.Name, s.Description})
	}
	for _, s := range l.Buckets {
		list = append(list, Listing{results.Buckets, s.Name, s.Description})
	}
	return list
}

// Names returns the distinct names of the strategies for some puzzles.
func (l Lineup) Names(puzzles ...string) []string {
	var names []string
	for _, s := range l.List() {
		if slices.Contains(puzzles, s.Puzzle) && !slices.Contains(names, s.Name) {
			names = append(names, s.Name)
		}
	}
	return names
}

func (l Lineup) validate() error {
	seen := map[Listing]bool{}
	for _, s := range l.List() {
		if s.Description = ""; s.Name == "" || seen[s] {
			return fmt.Errorf("the name %q is empty or taken: each %s strategy needs its own", s.Name, s.Puzzle)
		}
		seen[s] = true
	}
	return nil
}

// A Job is one strategy on one workload.
type Job struct {
	entry      results.Entry // all that is known beforehand
	seeded     bool
	exhaustive bool
	warning    string

	referee  func(context.Context, *trial) error
	describe func(*trial) (instance, command string) // where a trial stands
	optimum  func() (proved, presumed *big.Int)
}

// Key returns the key of the job's entry.
func (j Job) Key() results.Key { return j.entry.Key }

// Skipped returns the reason why the job will not be evaluated, or "".
func (j Job) Skipped() string { return j.entry.Reason }

// Warning returns what to tell the user of a job that runs past its limit, or "".
func (j Job) Warning() string { return j.warning }

// Seeded reports whether the strategy's answers may depend on the seed.
func (j Job) Seeded() bool { return j.seeded }

func newJob(w Workload, strategy string, instances int64) Job {
	return Job{entry: results.Entry{
		Key:    results.Key{Puzzle: w.Puzzle(), Workload: w.Label(), Strategy: strategy},
		Params: w.Params(), Kind: results.Computed, Instances: instances,
	}}
}

func (j *Job) skip(format string, args ...any) {
	j.entry.Status, j.entry.Reason = results.Skipped, fmt.Sprintf(format, args...)
}

// A selection is the strategies asked for by name. Empty, it means all that suit.
type selection []string

func (s selection) admits(name string) bool { return len(s) == 0 || s.names(name) }

func (s selection) names(name string) bool { return slices.Contains(s, name) }

// Plan pairs each workload with the named strategies that can solve it or, given no
// names, with all that suit it. A name that fits no workload is an error.
func Plan(workloads []Workload, lineup Lineup, names ...string) ([]Job, error) {
	if err := lineup.validate(); err != nil {
		return nil, err
	}
	var jobs []Job
	var puzzles []string
	for _, w := range workloads {
		if err := w.Validate(); err != nil {
			return nil, err
		}
		jobs, puzzles = append(jobs, w.jobs(lineup, names)...), append(puzzles, w.Puzzle())
	}
	for _, name := range names {
		if slices.ContainsFunc(jobs, func(j Job) bool { return j.entry.Strategy == name }) {
			continue
		}
		if slices.Contains(lineup.Names(results.Puzzles()...), name) {
			return nil, fmt.Errorf("the strategy %q solves none of these workloads: `puzzlelab list` says what it is for", name)
		}
		return nil, words.Unknown("strategy", name, lineup.Names(puzzles...))
	}
	if len(jobs) == 0 {
		return nil, errors.New("no strategy suits these workloads")
	}
	return jobs, nil
}

// Jobs is Plan for one valid workload, without the checks: a name that does not fit
// simply gets no job.
func Jobs(w Workload, lineup Lineup, names ...string) []Job { return w.jobs(lineup, names) }
