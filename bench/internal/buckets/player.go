package buckets

import (
	"context"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// maxGames is the most problems that a player is started for.
const maxGames = 2_000_000

// programStrategy returns the strategy of a player or a function, in a workload that may leave it the start.
func programStrategy(s *outside.Source, either bool) (buckets.Strategy, error) {
	return buckets.Strategy{Name: s.Name, New: func() buckets.Solver {
		if s.IsFunction() {
			return newFunction(s, either)
		}
		p := &player{either: either}
		p.Player = session.NewPlayer(s, p.findDialogue)
		return p
	}}, valuesOf(buckets.Problem{}).Check("intro", s.Dialogue.Intro)
}

type player struct {
	*session.Player
	either bool
}

func (p *player) findDialogue(ctx context.Context) outside.Dialogue {
	ways := []outside.Dialogue{p.Dialogue}
	if p.Dialogue.Intro == nil && !p.CommandHas("{goal}") {
		told := []string{"{one} {two} {goal} {start}", "{one} {two} {goal} {start-number}"}
		untold := []string{"{one} {two} {goal}", `1\n{one} {two} {goal}`, "{goal} {one} {two}"}
		intros := slices.Concat(told, untold)
		if ways = nil; p.either {
			intros = slices.Concat(untold, told[:1])
		}
		for _, intro := range intros {
			ways = append(ways, outside.Dialogue{Intro: new(strings.ReplaceAll(intro, " ", `\n`))}, outside.Dialogue{Intro: &intro})
		}
		ways = append(ways, outside.Dialogue{Arguments: strings.Fields(untold[0])}, outside.Dialogue{Arguments: strings.Fields(told[0])})
	}
	return survey(ctx, p.Source, session.AlsoPaced(ways), p.either, func(setup session.Setup) (r response) {
		r.Printed, r.starved, r.err = p.Output(ctx, setup)
		return r
	})
}

// Solve implements buckets.Solver.
func (p *player) Solve(ctx context.Context, problem buckets.Problem) (buckets.Answer, error) {
	answers, err := p.games(ctx, 1, func(int64) buckets.Problem { return problem }).Play(ctx, p.Player, 0)
	if err != nil {
		return buckets.Answer{}, err
	}
	_, swapped := p.Dialogue.Reading.(reading).pose(problem)
	return asMeant(answers[0], swapped), nil
}

// asMeant turns the answer to a problem as it was posed into that to the problem.
func asMeant(a buckets.Answer, swapped bool) buckets.Answer {
	if swapped && a.Possible {
		a.Bucket = a.Bucket.Other()
	}
	return a
}

// games returns the referee of the player's answers to some problems, as they are posed to it.
func (p *player) games(ctx context.Context, count int, problem func(int64) buckets.Problem) session.Games[buckets.Answer] {
	posed := func(instance int) buckets.Problem {
		q, _ := p.Dialogue.Reading.(reading).pose(problem(int64(instance)))
		return q
	}
	return session.Games[buckets.Answer]{
		Count: count,
		Setup: func(instance int) session.Setup {
			return session.Setup{Dialogue: p.Dialogue, Values: valuesOf(posed(instance))}
		},
		Turn: func(s *session.Session, instance int, _ []buckets.Answer) (a buckets.Answer, err error) {
			err = s.Answer(ctx, func(output string, crash error) error {
				// The referee checks the answer again, but only here is the transcript at hand.
				v := judgeResponse(&p.Subject, posed(instance), response{Result: session.Result{Printed: output}, err: crash})
				examplesIn(ctx).keep(problem(int64(instance)), posed(instance), v.steps, v.err != nil)
				a = v.answer
				return v.err
			})
			return a, err
		},
		Reply: func(int, []buckets.Answer) (string, bool, error) { return "", true, nil },
	}
}

// playAll has a player solve every problem, and then checks its answers in order.
func (in instances) playAll(ctx context.Context, c *checker) (*results.Score, error) {
	t := c.Trial
	solver, err := harness.NewSolver(ctx, t, t.Strategy.Solver.(buckets.Strategy).New)
	if err != nil {
		return nil, err
	}
	p := solver.(*player)
	answers, failed, err := p.games(ctx, int(in.count), in.problem).PlayAll(ctx, t, p.Player)
	t.At(int64(failed))
	for i := int64(0); i < in.count && err == nil; i++ {
		t.At(i)
		_, swapped := p.Dialogue.Reading.(reading).pose(in.problem(i))
		err = c.check(ctx, i, in.problem(i), asMeant(answers[i][0], swapped))
	}
	if err != nil {
		return nil, err
	}
	return c.tally.Score(), nil
}
