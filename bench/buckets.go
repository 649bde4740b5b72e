package bench

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

const (
	maxSweep      = 400
	maxGrowth     = 18
	maxBucketWork = 2e10 // for one strategy on a whole workload
)

// BucketSweep is the workload of every pair of sizes and every goal up to MaxSize,
// with both starts.
type BucketSweep struct{ MaxSize int }

// Puzzle implements Workload.
func (BucketSweep) Puzzle() string { return results.Buckets }

// Params implements Workload.
func (w BucketSweep) Params() results.Params { return results.Params{MaxSize: w.MaxSize} }

// Label implements Workload.
func (w BucketSweep) Label() string { return "max-size=" + strconv.Itoa(w.MaxSize) }

// Validate implements Workload.
func (w BucketSweep) Validate() error {
	if w.MaxSize < 1 || w.MaxSize > maxSweep {
		return fmt.Errorf("a sweep to size %d is out of range: the limit is 1 to %d; for larger sizes use --growth, --cases or `solve buckets`", w.MaxSize, maxSweep)
	}
	return nil
}

func (w BucketSweep) jobs(lineup Lineup, chosen selection) []Job {
	n := int64(w.MaxSize)
	return bucketJobs(w, lineup, chosen, bucketInstances{
		count: 2 * n * n * n, sweep: w.MaxSize,
		problem: func(i int64) buckets.Problem {
			return buckets.Problem{One: 1 + i/n/2/n, Two: 1 + i/n/2%n, Start: buckets.Bucket(i / n % 2), Goal: 1 + i%n}
		},
	})
}

// BucketGrowth is one step of the growth series: the two consecutive Fibonacci
// numbers just above a power of ten, which are Euclid's worst case, with half the
// smaller as the goal.
type BucketGrowth struct{ Power int }

func (w BucketGrowth) problem() buckets.Problem {
	one, two := int64(1), int64(2)
	for float64(one) <= math.Pow10(min(w.Power, maxGrowth)) {
		one, two = two, one+two
	}
	return buckets.Problem{One: one, Two: two, Goal: one / 2}
}

// Puzzle implements Workload.
func (BucketGrowth) Puzzle() string { return results.Buckets }

// Params implements Workload.
func (w BucketGrowth) Params() results.Params {
	return results.Params{Growth: w.Power, Size: w.problem().One}
}

// Label implements Workload.
func (w BucketGrowth) Label() string { return "growth=1e" + strconv.Itoa(w.Power) }

// Validate implements Workload.
func (w BucketGrowth) Validate() error {
	if w.Power < 1 || w.Power > maxGrowth {
		return fmt.Errorf("the growth series has no step %d: use 1 to %d", w.Power, maxGrowth)
	}
	return nil
}

func (w BucketGrowth) jobs(lineup Lineup, chosen selection) []Job {
	return bucketJobs(w, lineup, chosen, BucketCases{w.problem()}.instances())
}

// BucketCases is the workload of a list of problems. See [ReadCases].
type BucketCases []buckets.Problem

// Puzzle implements Workload.
func (BucketCases) Puzzle() string { return results.Buckets }

// Params implements Workload. The hash is of the cases, however a file spelt them.
func (w BucketCases) Params() results.Params {
	hash := sha256.New()
	for _, p := range w {
		hash.Write([]byte(p.String() + "\n"))
	}
	return results.Params{Cases: fmt.Sprintf("%x", hash.Sum(nil)[:8])}
}

// Label implements Workload.
func (w BucketCases) Label() string { return "cases=" + w.Params().Cases }

// Validate implements Workload.
func (w BucketCases) Validate() error {
	if len(w) == 0 {
		return errors.New("there are no cases")
	}
	for _, p := range w {
		if err := p.Validate(); err != nil {
			return err
		}
	}
	return nil
}

func (w BucketCases) jobs(lineup Lineup, chosen selection) []Job {
	return bucketJobs(w, lineup, chosen, w.instances())
}

func (w BucketCases) instances() bucketInstances {
	return bucketInstances{count: int64(len(w)), problem: func(i int64) buckets.Problem { return w[i] }, key: new(answerKey)}
}

// bucketInstances numbers the problems of a workload.
type bucketInstances struct {
	count   int64
	problem func(i int64) buckets.Problem
	sweep   int        // its size, if the workload is a sweep
	key     *answerKey // if it is not
}

// estimate returns a strategy's work on all instances, and the hardest instance.
func (in bucketInstances) estimate(s buckets.Strategy) (total, most float64, hardest buckets.Problem) {
	stride := int64(1)
	if in.sweep > 0 {
		stride = in.count/1000 | 1
	}
	for i := in.count - 1; i >= 0 && s.Estimate != nil; i -= stride {
		work := s.Estimate(in.problem(i))
		if total += work * float64(stride); work > most {
			most, hardest = work, in.problem(i)
		}
	}
	return total, most, hardest
}

func bucketJobs(w Workload, lineup Lineup, chosen selection, in bucketInstances) []Job {
	var jobs []Job
	for _, s := range lineup.Buckets {
		if !chosen.admits(s.Name) {
			continue
		}
		job := newJob(w, s.Name, in.count)
		if total, most, hardest := in.estimate(s); most > s.Limit {
			job.skip("about %.2g steps on %v are past its limit of %.2g; number-theory has no limit", most, hardest, s.Limit)
		} else if total > maxBucketWork {
			job.skip("about %.2g steps in all are past the limit of %.2g; number-theory has no limit", total, maxBucketWork)
		}
		job.referee = func(ctx context.Context, t *trial) error { return refereeBuckets(ctx, t, s, in) }
		job.exhaustive = true // the referee accepts only the fewest actions
		job.describe = func(t *trial) (instance, command string) {
			instance = in.problem(t.at.Load()).String()
			f := strings.Fields(instance)
			return instance, words.Shell(append([]string{"puzzlelab", "solve", results.Buckets, f[0], f[1], f[2], "--start", f[3]}, t.flags(s.Name)...)...)
		}
		jobs = append(jobs, job)
	}
	return jobs
}
