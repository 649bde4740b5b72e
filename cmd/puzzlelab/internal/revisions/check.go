package revisions

import (
	"context"
	"errors"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/gate"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/paired"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// Check compares the work tree with a revision: the exact figures, CPU time and peak memory.
func (p *Project) Check(ctx context.Context, revision string) (*gate.Verdict, error) {
	commit, err := p.Resolve(ctx, revision)
	if err != nil {
		return nil, err
	}
	var versions [2]*version
	for side, c := range [2]Commit{paired.Old: commit} {
		if versions[side], err = p.build(ctx, c); err != nil {
			return nil, fmt.Errorf("%w\nThe command of --build must work in a fresh copy of each side, and the revision must have the solver", err)
		}
	}
	v := new(gate.Verdict)
	var cases []*paired.Case
	var keys []results.Key
	for solver := range p.Solvers {
		runs, findings, err := p.checkQuality(ctx, versions, solver)
		if err != nil {
			return nil, err
		}
		before, now := runs[paired.Old][0], runs[paired.New][0]
		if before.Failure != nil && now.Failure != nil {
			return nil, fmt.Errorf("nothing to compare: %s fails at %s (%s) and in the work tree (%s)%s: %s",
				now.Strategy, commit.Short(), before.Status, now.Outcome(), now.Failure.On(), now.Failure.Details())
		}
		v.Findings, v.Compared = append(v.Findings, findings...), v.Compared+len(runs[paired.New])
		if differOnSample(runs) {
			v.Notes = append(v.Notes, "The answers differ, and were compared only on a sample, where a small gain or loss may be luck. Leave out --sample to judge them on every instance.")
		}
		if timed := choosePart(p.Budget/30, runs[:]...); timed.Workloads > 0 {
			key := now.Key
			if timed.Workloads > 1 {
				key.Workload = words.Count(timed.Workloads, "workload")
			}
			cases, keys, v.Notes = append(cases, p.timing(ctx, versions, solver, timed)), append(keys, key), append(v.Notes, p.describe(solver, timed)...)
		}
	}
	if len(cases) == 0 && !hasFailure(v.Findings) {
		return nil, errors.New("nothing to compare: the solver does not work at " + commit.Short() + "; choose a revision at which it does")
	}
	test := p.test()
	if err := test.Run(cases); err != nil {
		return nil, err
	}
	for i, c := range cases {
		for _, o := range c.Outcomes {
			level := gate.Pass
			if o.Grew {
				level = gate.Fail
			}
			v.Findings = append(v.Findings, gate.Finding{Key: keys[i], Level: level, Figure: o.Figure.Name, Before: o.Figure.Show(o.Before), After: o.Figure.Show(o.After), Message: o.String()})
		}
	}
	against := fmt.Sprintf("%s (%s)", commit.Short(), words.Shorten(commit.Subject, 50))
	v.Passed, v.Summary = !hasFailure(v.Findings), "FAIL: a regression against "+against+"."
	if v.Passed {
		v.Summary = fmt.Sprintf("PASS: no worse than %s, and not found to take over %g%% more time or memory.", against, p.Threshold)
		v.Notes = append(v.Notes, test.Reach(cases))
	}
	return v, nil
}

func differOnSample(runs [2][]results.Entry) bool {
	for i, now := range runs[paired.New] {
		if old := runs[paired.Old][i]; now.Params.Sample > 0 && old.Status == results.OK && now.Status == results.OK && old.Digest != now.Digest {
			return true
		}
	}
	return false
}

// checkQuality runs a solver on both sides, and compares its answers.
func (p *Project) checkQuality(ctx context.Context, versions [2]*version, solver int) (runs [2][]results.Entry, findings []gate.Finding, err error) {
	for side, v := range versions {
		if runs[side], err = p.run(ctx, v, solver, p.Workloads, true); err != nil {
			return runs, nil, err
		}
	}
	findings, err = compareQuality(runs[paired.Old], runs[paired.New])
	if err != nil || !hasFailure(findings) || anyFailed(runs[paired.New]) {
		return runs, findings, err
	}
	// A solver that draws its seed from the clock agrees with itself within a run, but not between two.
	if err = p.markRandom(ctx, versions[paired.New], solver, runs[paired.New]); err == nil {
		findings, err = compareQuality(runs[paired.Old], runs[paired.New])
	}
	return runs, findings, err
}

// markRandom runs a solver again, and marks the entries whose answers have changed.
func (p *Project) markRandom(ctx context.Context, v *version, solver int, entries []results.Entry) error {
	again, err := p.run(ctx, v, solver, p.Workloads, true)
	for i, e := range again {
		if e.Status == results.OK && entries[i].Status == results.OK && e.Digest != entries[i].Digest && entries[i].NotRepeatable == "" {
			entries[i].NotRepeatable = "a second run gave other answers"
		}
	}
	return err
}
