package bench

import (
	"cmp"
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

const (
	replayedSteps = 1 << 20 // the longest list of steps that the referee asks for
	detailGrid    = 200     // the largest sweep whose grid a results document keeps
)

// refereeBuckets times the answers a batch at a time, and then checks them.
func refereeBuckets(ctx context.Context, t *trial, s buckets.Strategy, in bucketInstances) error {
	t.Threads = 1
	solver, err := hire(ctx, t, s.New)
	if err != nil {
		return err
	}
	size := int64(8192)
	if _, ok := t.program(); ok {
		size = 1 // so that a failure is shown with its own question
	}
	judge := bucketJudge{trial: t, solver: solver, instances: in, tally: newTally()}
	problems, answers := make([]buckets.Problem, min(size, in.count)), make([]buckets.Answer, min(size, in.count))
	for start := int64(0); start < in.count; start += size {
		problems = problems[:min(size, in.count-start)]
		for i := range problems {
			problems[i] = in.problem(start + int64(i))
		}
		t.watch.start()
		for i, p := range problems {
			t.at.Store(start + int64(i))
			if err = ctx.Err(); err == nil {
				answers[i], err = solver.Solve(ctx, p)
			}
			if err != nil {
				return err
			}
		}
		t.watch.stop()
		for i, p := range problems {
			t.at.Store(start + int64(i))
			if err := judge.check(ctx, start+int64(i), p, answers[i], s.New); err != nil {
				return err
			}
		}
		t.progress(start + int64(len(problems)))
	}
	t.score = judge.tally.score()
	if judge.detail.Grid != nil || judge.detail.Example != nil {
		t.detail = &judge.detail
	}
	return nil
}

type bucketJudge struct {
	*trial
	solver    buckets.Solver
	stepper   buckets.Stepper // a second solver, so that listing steps adds no work to the first
	instances bucketInstances
	goals     []solution // in a sweep, for the current sizes and start
	tally     *tally
	detail    results.Detail
}

func (j *bucketJudge) solution(i int64, p buckets.Problem) solution {
	if j.instances.sweep == 0 {
		return j.instances.key.solution(i, p)
	}
	if p.Goal == 1 {
		j.goals = searchGoals(p, 1, int64(j.instances.sweep))
	}
	return j.goals[p.Goal-1]
}

func (j *bucketJudge) check(ctx context.Context, i int64, p buckets.Problem, a buckets.Answer, build func() buckets.Solver) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if _, lists := j.solver.(buckets.Stepper); lists && j.stepper == nil && j.first {
		j.stepper, _ = build().(buckets.Stepper)
	}
	// Steps come first: a broken rule says more than the wrong answer that it leads to.
	if j.stepper != nil && a.Possible && a.Bucket <= buckets.Two && a.Actions.High == 0 && a.Actions.Low <= replayedSteps {
		if err := replaySteps(ctx, j.stepper, p, a, j.exampleRecorder(p, a)); err != nil {
			return err
		}
	}
	if err := judgeAnswer(p, a, j.solution(i, p)); err != nil {
		return err
	}
	if !a.Possible {
		j.tally.note(0)
		return nil
	}
	j.tally.counts[a.Actions]++
	j.tally.note(1+uint64(a.Bucket), a.Actions.High, a.Actions.Low, uint64(a.Other))
	if n := j.instances.sweep; j.Detail && n > 0 && n <= detailGrid {
		for len(j.detail.Grid) < n {
			j.detail.Grid = append(j.detail.Grid, make(results.Row, n))
		}
		worst := &j.detail.Grid[p.One-1][p.Two-1]
		*worst = max(*worst, int(a.Actions.Low))
	}
	return nil
}

// exampleRecorder keeps the classic problem of 3 and 5 litres or, failing that, the
// first solution that is short enough to watch.
func (j *bucketJudge) exampleRecorder(p buckets.Problem, a buckets.Answer) func(buckets.Action, buckets.Levels) error {
	classic := p == buckets.Problem{One: 3, Two: 5, Goal: 4}
	if !j.Detail || !classic && (j.detail.Example != nil || a.Actions.Low < 2 || a.Actions.Low > 30) {
		return nil
	}
	example := &results.Example{One: p.One, Two: p.Two, Goal: p.Goal}
	j.detail.Example = example
	return func(action buckets.Action, levels buckets.Levels) error {
		example.Steps = append(example.Steps, results.Step{Action: action.String(), One: levels[0], Two: levels[1]})
		return nil
	}
}

func judgeAnswer(p buckets.Problem, a buckets.Answer, right solution) error {
	if right.accepts(p, a) {
		return nil
	}
	return faultf(results.Wrong, "it answers %q, but the right answer (actions, bucket, litres in the other) is %q", a, right.answer(p))
}

// replaySteps plays a solver's steps by the rules, and checks that they end as its
// answer says. It calls each, if set, after every step.
func replaySteps(ctx context.Context, s buckets.Stepper, p buckets.Problem, a buckets.Answer, each func(buckets.Action, buckets.Levels) error) error {
	var levels buckets.Levels
	var steps uint64
	for action := range s.Steps(ctx, p) {
		var err error
		if steps++; steps > a.Actions.Low {
			return faultf(results.Wrong, "it lists more steps than the %v that it answers", a.Actions)
		}
		if levels, err = p.Apply(levels, action); err != nil {
			return faultf(results.Illegal, "step %d, %s: %v", steps, action, err)
		}
		if each != nil {
			if err := each(action, levels); err != nil {
				return err
			}
		}
	}
	if steps != a.Actions.Low || levels != ending(p, a) {
		return cmp.Or[error](ctx.Err(), faultf(results.Wrong, "it answers %q, but its %d steps end with %d and %d litres", a, steps, levels[0], levels[1]))
	}
	return nil
}

// SolveBuckets has a solver answer one problem, and checks the answer. A verdict
// against the solver is a *Fault.
func SolveBuckets(ctx context.Context, s buckets.Strategy, p buckets.Problem, options Options) (buckets.Answer, error) {
	if err := p.Validate(); err != nil {
		return buckets.Answer{}, err
	}
	if s.Estimate != nil && s.Estimate(p) > s.Limit {
		return buckets.Answer{}, fmt.Errorf("%s would take about %.2g steps, past its limit of %.2g: use number-theory", s.Name, s.Estimate(p), s.Limit)
	}
	answers := make(chan buckets.Answer, 1)
	err := newTrial(options).verdict(ctx, func(ctx context.Context, t *trial) error {
		solver, err := hire(ctx, t, s.New)
		if err != nil {
			return err
		}
		a, err := solver.Solve(ctx, p)
		if answers <- a; err != nil {
			return err
		}
		return judgeAnswer(p, a, new(answerKey).solution(0, p))
	})
	if err != nil {
		return buckets.Answer{}, err
	}
	return <-answers, nil
}
