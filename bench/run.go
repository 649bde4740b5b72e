// Package bench is the harness: it runs strategies on every instance of a workload,
// referees their answers by the plain rules, and times their own work.
//
// Choose workloads and a [Lineup] of strategies, [Plan] the jobs, and [Run] them.
// A strategy that fails gets a status and a failing instance, and the others still run.
package bench

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// Options control a run. The zero value is ready to use, with the seed 0.
type Options struct {
	Count   int           // timing samples; 0 means up to five, where they are cheap
	Threads int           // 0 means all cores
	Seed    uint64        // for seeded strategies
	Seeds   int           // if above 1, how many consecutive seeds to try them with
	Timeout time.Duration // for one evaluation; 0 means none
	Detail  bool          // keep the trees, grids and examples that charts need

	// Progress, if set, is told how many instances of a job are done.
	Progress func(job results.Key, done, instances int64)
}

func (o Options) threads() int {
	if o.Threads > 0 {
		return o.Threads
	}
	return runtime.GOMAXPROCS(0)
}

const (
	mostSamples  = 5
	sampleBudget = 750 * time.Millisecond // for the default samples of one job
	coldBelow    = 20 * time.Millisecond  // a first evaluation this short is only a warm-up
)

// Run evaluates the jobs one after another. If the context ends, it returns the
// finished entries, marked incomplete, with the context's error.
func Run(ctx context.Context, jobs []Job, options Options) (*results.Document, error) {
	doc := &results.Document{Format: results.Format, Version: Version(), Machine: ThisMachine(), Seed: options.Seed}
	r := runner{Options: options, stalled: map[results.Key]string{}}
	proved := map[results.Key]*big.Int{} // by workload
	for _, job := range jobs {
		entry := r.run(ctx, job)
		if ctx.Err() != nil {
			doc.Incomplete = true
			break
		}
		if job.exhaustive && entry.Status == results.OK && entry.Optimum == nil {
			proved[workloadOf(entry)] = entry.Total
		}
		doc.Results = append(doc.Results, entry)
	}
	for i, e := range doc.Results {
		if least := proved[workloadOf(e)]; least != nil && (e.Presumed == nil || least.Cmp(e.Presumed) <= 0) {
			doc.Results[i].Optimum, doc.Results[i].Presumed = least, nil
		}
	}
	return doc, ctx.Err()
}

func workloadOf(e results.Entry) results.Key {
	return results.Key{Puzzle: e.Puzzle, Workload: e.Workload}
}

type runner struct {
	Options
	disturbed bool                   // an abandoned strategy may still be running
	stalled   map[results.Key]string // the workload on which a bot timed out, by puzzle and name
}

func (r *runner) run(ctx context.Context, job Job) results.Entry {
	strategy := results.Key{Puzzle: job.entry.Puzzle, Strategy: job.entry.Strategy}
	if workload, ok := r.stalled[strategy]; ok {
		job.entry.Kind = results.Bot
		job.skip("it timed out on %s, and is not waited for again", workload)
	}
	entry := job.entry
	if entry.Status == results.Skipped {
		return entry
	}
	entry.Disturbed = r.disturbed
	if t, err := r.measure(ctx, job, &entry); err != nil {
		entry = job.entry
		fault := asFault(err)
		entry.Kind, entry.Status = t.kind(job), fault.Status
		entry.Failure = &results.Failure{Message: fault.Message}
		entry.Failure.Instance, entry.Failure.Command = job.describe(t)
		if entry.Kind == results.Bot && entry.Status == results.Timeout {
			r.stalled[strategy] = entry.Workload
		}
	}
	if job.optimum != nil && ctx.Err() == nil {
		entry.Optimum, entry.Presumed = job.optimum()
	}
	return entry
}

// measure fills in an entry, or returns the trial that failed and its error.
func (r *runner) measure(ctx context.Context, job Job, entry *results.Entry) (*trial, error) {
	began := time.Now()
	first, err := r.evaluate(ctx, job, r.Seed, true)
	if err != nil {
		return first, err
	}
	elapsed := time.Since(began)
	entry.Kind, entry.Status, entry.Score, entry.Detail = first.kind(job), results.OK, first.score, first.detail
	entry.NotRepeatable = first.notRepeatable
	if entry.Kind == results.Computed {
		entry.Work = first.work
	}

	count := r.Count
	if count == 0 && entry.Kind != results.Bot {
		count = min(int(sampleBudget/max(elapsed, 1)), mostSamples)
	}
	if count <= 1 || elapsed >= coldBelow || entry.Kind == results.Bot {
		entry.Samples = append(entry.Samples, first.sample)
	}
	for len(entry.Samples) < count {
		again, err := r.evaluate(ctx, job, r.Seed, false)
		if err != nil {
			return again, err
		}
		if again.score.Digest != entry.Digest && entry.NotRepeatable == "" {
			entry.NotRepeatable = "a second evaluation gave other answers; they should depend on the question and the seed alone"
		}
		entry.Samples = append(entry.Samples, again.sample)
	}

	if job.seeded && (entry.Kind != results.Bot || r.Seeds > 1) {
		entry.Seeds = []results.SeedTotal{{Seed: r.Seed, Total: entry.Total.Int64()}}
		for seed := r.Seed + 1; len(entry.Seeds) < r.Seeds; seed++ {
			other, err := r.evaluate(ctx, job, seed, false)
			if err != nil {
				return other, err
			}
			entry.Seeds = append(entry.Seeds, results.SeedTotal{Seed: seed, Total: other.score.Total.Int64()})
		}
	}
	return first, nil
}

// evaluate runs a job once. Only the first trial of a job checks optional steps and
// keeps detail.
func (r *runner) evaluate(ctx context.Context, job Job, seed uint64, first bool) (*trial, error) {
	t := newTrial(r.Options)
	t.Seed, t.first, t.Detail = seed, first, r.Detail && first
	if r.Progress != nil {
		t.progress = func(done int64) { r.Progress(job.entry.Key, done, job.entry.Instances) }
		t.progress(0)
	}
	err := t.guard(ctx, job.referee)
	if errors.Is(err, errAbandoned) {
		r.disturbed = true
	}
	if err != nil && seed != r.Seed {
		err = fmt.Errorf("with the seed %d: %w", seed, err)
	}
	return t, err
}
