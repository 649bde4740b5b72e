package buckets

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/buckets/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// maxGames is the most problems that a player is started for.
const maxGames = 2_000_000

// playerStrategy returns the strategy that starts a player for a problem.
func playerStrategy(s *outside.Source) (buckets.Strategy, error) {
	return buckets.Strategy{Name: s.Name, New: func() buckets.Solver { return newPlayer(s) }},
		valuesOf(buckets.Problem{}).Check("intro", s.Dialogue.Intro)
}

func newPlayer(s *outside.Source) *player {
	p := new(player)
	p.Player = session.NewPlayer(s, p.findDialogue)
	return p
}

type player struct{ *session.Player }

func valuesOf(p buckets.Problem) outside.Values {
	litres := func(n int64) string { return strconv.FormatInt(n, 10) }
	return outside.Values{
		"one": litres(p.One), "two": litres(p.Two), "goal": litres(p.Goal), "start": p.Start.String(), "start-number": litres(int64(p.Start) + 1),
	}
}

func (p *player) findDialogue(ctx context.Context) outside.Dialogue {
	if p.Dialogue.Intro != nil || strings.Contains(strings.Join(p.Words, " "), "{goal}") {
		return p.Dialogue // the user has said how the problem is posed
	}
	var intros []string
	for _, intro := range []string{"{one} {two} {goal} {start}", "{one} {two} {goal} {start-number}", "{one} {two} {goal}", "{goal} {one} {two}"} {
		intros = append(intros, strings.ReplaceAll(intro, " ", `\n`), intro)
	}
	dialogues := lists.Map(intros, func(intro string) outside.Dialogue { return outside.Dialogue{Intro: &intro} })
	trials := [session.TrialGames]buckets.Problem{
		{One: 3, Two: 5, Goal: 1, Start: buckets.Two}, {One: 3, Two: 5, Goal: 1}, {One: 7, Two: 11, Goal: 2, Start: buckets.Two}, {One: 7, Two: 11, Goal: 2},
		{One: 9, Two: 4, Goal: 6}, {One: 6, Two: 15, Goal: 5}, {One: 6, Two: 15, Goal: 9}, {One: 8, Two: 5, Goal: 4, Start: buckets.Two},
	}
	best, won := p.Choose(ctx, dialogues, func(setup session.Setup, game int) error {
		_, err := p.play(ctx, setup, trials[game])
		return err
	})
	if !won {
		best.Advice = fmt.Sprintf("It solved no trial problem with any of the common inputs. Say what it reads as "+
			"in --intro '%s'.", *best.Intro)
	}
	return best
}

// Solve implements buckets.Solver.
func (p *player) Solve(ctx context.Context, problem buckets.Problem) (buckets.Answer, error) {
	return p.play(ctx, session.Setup{Dialogue: p.Dialogue}, problem)
}

func (p *player) play(ctx context.Context, setup session.Setup, problem buckets.Problem) (buckets.Answer, error) {
	answers, err := p.games(ctx, setup, 1, func(int64) buckets.Problem { return problem }).Play(ctx, p.Player, 0)
	if err != nil {
		return buckets.Answer{}, err
	}
	return p.asMeant(setup.Dialogue, problem, answers[0]), nil
}

// swaps reports whether the buckets of a problem change places for the player. One that is not told where to
// start takes its first bucket, so it gets the starting one first.
func (p *player) swaps(d outside.Dialogue, problem buckets.Problem) bool {
	return problem.Start == buckets.Two &&
		!strings.Contains(strings.Join(p.Words, " ")+*cmp.Or(d.Intro, new("")), "{start")
}

// asMeant turns the answer to what the player was posed into that to the problem.
func (p *player) asMeant(d outside.Dialogue, problem buckets.Problem, a buckets.Answer) buckets.Answer {
	if p.swaps(d, problem) && a.Possible {
		a.Bucket = a.Bucket.Other()
	}
	return a
}

// games returns the referee of the player's answers to some problems, as they are posed to it.
func (p *player) games(ctx context.Context, setup session.Setup, count int,
	problem func(int64) buckets.Problem) session.Games[buckets.Answer] {
	posed := func(instance int) buckets.Problem {
		q := problem(int64(instance))
		if p.swaps(setup.Dialogue, q) {
			return buckets.Problem{One: q.Two, Two: q.One, Goal: q.Goal}
		}
		return q
	}
	return session.Games[buckets.Answer]{
		Count: count,
		Setup: func(instance int) session.Setup {
			own := setup
			own.Values = valuesOf(posed(instance))
			return own
		},
		Turn: func(s *session.Session, instance int, _ []buckets.Answer) (a buckets.Answer, err error) {
			q := posed(instance)
			err = s.Answer(ctx, func(output string) error {
				claim, err := talk.ReadAnswer(output, q.Goal)
				if err != nil {
					return harness.Faultf(results.Protocol, "%v", err)
				}
				// The referee checks the answer again, but only here is the transcript at hand.
				right := calculate(q)
				a = answerOf(claim, q, right)
				return checkAnswer(q, a, right)
			})
			return a, err
		},
		Reply: func(int, []buckets.Answer) (string, bool, error) { return "", true, nil },
	}
}

// answerOf returns a claim as an answer. What the claim leaves out is taken from the right solution.
func answerOf(c talk.Claim, p buckets.Problem, right solution) buckets.Answer {
	if c.Actions == nil {
		return buckets.Answer{}
	}
	a := right.answer(p)
	a.Possible, a.Actions = true, buckets.CountOf(c.Actions)
	if c.Bucket != 0 {
		a.Bucket = buckets.Bucket(c.Bucket - 1)
		if i := slices.IndexFunc(right.endings, func(l buckets.Levels) bool { return l[a.Bucket] == p.Goal }); i >= 0 {
			a.Other = right.endings[i][a.Bucket.Other()]
		}
	}
	if c.Other != nil {
		a.Other = *c.Other
	}
	return a
}

// playAll has a player solve every problem, and then checks its answers in order.
func (in instances) playAll(ctx context.Context, t *harness.Trial) (*results.Score, error) {
	p, err := harness.NewSolver(ctx, t, func() *player { return newPlayer(t.Strategy.Source) })
	if err != nil {
		return nil, err
	}
	answers, failed, err := p.games(ctx, session.Setup{Dialogue: p.Dialogue}, int(in.count), in.problem).PlayAll(ctx,
		t, p.Player)
	t.At(int64(failed))
	c := checker{Trial: t, instances: in, tally: harness.NewTally()}
	for i := int64(0); i < in.count && err == nil; i++ {
		t.At(i)
		err = c.check(ctx, i, in.problem(i), p.asMeant(p.Dialogue, in.problem(i), answers[i][0]))
	}
	if err != nil {
		return nil, err
	}
	return c.score(), nil
}
