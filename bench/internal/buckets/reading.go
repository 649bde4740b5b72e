package buckets

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/buckets/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/printed"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// This file chooses how to pose problems to a player or a function, and how to read it.

// trialProblems has impossible goals, goals that one filling reaches, and both ways in which others end.
func trialProblems() []buckets.Problem {
	return lists.Map([][4]int64{
		{6, 15, 5, 0}, {4, 7, 9, 1}, {9, 6, 4, 0}, {4, 9, 4, 0}, {7, 3, 3, 0}, {8, 5, 4, 1},
		{9, 4, 6, 0}, {6, 15, 9, 0}, {7, 11, 2, 1}, {7, 11, 3, 0}, {5, 3, 4, 1}, {3, 5, 4, 0},
	}, func(p [4]int64) buckets.Problem {
		return buckets.Problem{One: p[0], Two: p[1], Goal: p[2], Start: buckets.Bucket(p[3])}
	})
}

func valuesOf(p buckets.Problem) outside.Values {
	litres := func(n int64) string { return strconv.FormatInt(n, 10) }
	return outside.Values{
		"one": litres(p.One), "two": litres(p.Two), "goal": litres(p.Goal),
		"start": p.Start.String(), "start-number": litres(int64(p.Start) + 1),
	}
}

// A reading is how problems are posed to a program, and how it is read.
type reading struct {
	talk.Reading
	isTold     bool           // where to start
	fills      buckets.Bucket // first, if it is not told
	keepsFills bool           // that is known from an earlier version
	returns    bool           // it is a function that returns its answers
	triples    bool           // and those are the three parts of an answer
	traces     bool           // or counts, and what it prints is no path
	starved    bool           // it waits for more input than it gets
}

// pose returns a problem as the program gets it, and whether the buckets have changed places for that.
func (r reading) pose(p buckets.Problem) (_ buckets.Problem, swapped bool) {
	if r.isTold || p.Start == r.fills || p.Start == buckets.Either {
		return p, false
	}
	return buckets.Problem{One: p.Two, Two: p.One, Goal: p.Goal, Start: r.fills}, true
}

func (r reading) question(p buckets.Problem) talk.Question {
	q := talk.Question{One: p.One, Two: p.Two, Goal: p.Goal}
	if r.isTold {
		q.Start = int64(p.Start) + 1
	}
	return q
}

// A response is all that a program gave for one problem.
type response struct {
	session.Result
	err     error
	starved bool
}

func (r response) triple() (talk.Claim, bool) {
	parts := lists.Map(session.Leaves(r.Value), func(part any) string { return fmt.Sprint(part) })
	list, _ := r.Value.([]any)
	isPath := len(list) > 1 && slices.ContainsFunc(list[1:], func(item any) bool { return len(session.Leaves(item)) == 2 })
	c, ok := talk.Triple(parts[:min(len(parts), 3)], session.Show(r.Value))
	return c, ok && !isPath
}

// text returns what was printed, and then what was returned, an item on a line.
func (r response) text() string {
	items, isList := r.Value.([]any)
	if !isList && r.Value != nil {
		items = []any{r.Value}
	}
	return r.Printed + strings.Join(lists.Map(items, func(item any) string { return fmt.Sprintln(session.Leaves(item)...) }), "")
}

// claim reads a response to a problem as it was posed.
func (r reading) claim(p buckets.Problem, given response) talk.Claim {
	triple, isTriple := given.triple()
	switch {
	case errors.Is(given.err, session.ErrRefused):
		_, refusal, _ := strings.Cut(given.err.Error(), "it fails: ")
		return talk.Claim{Denial: strconv.Quote(refusal[strings.LastIndex(refusal, "\n")+1:])}
	case given.Value == nil && given.err == nil && (r.triples || r.returns && strings.TrimSpace(given.Printed) == ""):
		return talk.Claim{Denial: "nothing"}
	case r.triples && isTriple:
		return triple
	case r.traces:
		given.Printed = ""
	}
	return r.Read(given.text(), r.question(p))
}

// meritOfPath says how much some steps look like a path. States count for far more than actions.
func meritOfPath(q talk.Question, path []talk.Step) (merit int) {
	p, from := buckets.Problem{One: q.One, Two: q.Two, Goal: q.Goal, Start: buckets.Either}, buckets.Levels{}
	if len(path) > 0 && path[0].Levels == nil {
		_, _, err := walk(p, path)
		return map[bool]int{true: 1}[path[0].Verb == "fill"] + map[bool]int{true: 1}[err == nil]
	}
	for _, step := range path[:min(len(path), 200)] {
		_, to, err := follow(p, from, step)
		isState := to[0] <= p.One && to[1] <= p.Two && (to[0]%p.One == 0 || to[1]%p.Two == 0)
		if merit -= 100; err == nil && to != from && isState {
			merit += 200
		}
		from = to
	}
	return merit
}

const (
	oneAnswerAdvice = "It gives one answer to everything. If it ignores its input but has a function that takes " +
		"the problem, run that with --function FILE:NAME; if it reads its input in another way, say how with --intro."
	eitherAdvice = "Its answers fit the rule --start either, by which a solver may fill either bucket first."
	noWinAdvice  = "It solved no trial problem, so it may want its input in another form. Say what a player reads as " +
		"in --intro '{one} {two} {goal}'."
)

// survey tries some ways to pose problems, and returns the best with its reading.
func survey(ctx context.Context, s outside.Source, ways []outside.Dialogue, either bool,
	ask func(session.Setup) response) outside.Dialogue {
	problems := trialProblems()
	if either {
		problems = EitherStart(Cases(problems)).(Cases)
	}
	responses, isFed := make([]response, len(problems)), false
	return session.Survey(ctx, ways, len(problems), func(setup session.Setup, i int) (string, error) {
		if i == len(problems)-1 {
			clear(responses)
		}
		setup.Values = valuesOf(problems[i])
		if responses[i] = ask(setup); errors.Is(responses[i].err, session.ErrMisfit) {
			return "", responses[i].err
		} else if errors.Is(responses[i].err, session.ErrRefused) {
			return "\n", nil
		}
		return responses[i].text() + "\n", responses[i].err
	}, func(d *outside.Dialogue, outputs []string) (int, bool) {
		r := reading{starved: responses[len(problems)-1].starved}
		if earlier, ok := cmp.Or(s.Earlier, new(outside.Dialogue)).Reading.(reading); ok && !earlier.isTold {
			r.fills, r.keepsFills = earlier.fills, true
		}
		r.isTold = s.CommandHas("{start") || strings.Contains(strings.Join(d.Arguments, " ")+*cmp.Or(d.Intro, new("")), "{start")
		isFed = isFed || r.isTold && !r.starved && responses[len(problems)-1].err == nil
		r.starved = r.starved && isFed && !r.isTold
		return r.learn(d, problems, responses, outputs)
	})
}

// learn completes a dialogue from the responses to the trial problems. See session.Survey.
func (r reading) learn(d *outside.Dialogue, problems []buckets.Problem, responses []response, outputs []string) (merit int, enough bool) {
	var trials []talk.Trial
	var finished []int
	for i, output := range outputs {
		if output == "" {
			continue
		}
		_, isTriple := responses[i].triple()
		r.returns, r.triples = r.returns || responses[i].Value != nil, r.triples || isTriple
		if finished = append(finished, i); responses[i].err == nil || strings.TrimSpace(output) != "" {
			trials = append(trials, talk.Trial{Question: r.question(problems[i]), Output: output})
		}
	}
	r.Reading = talk.Learn(trials, meritOfPath)
	if _, isCount := responses[len(problems)-1].Value.(json.Number); isCount && !r.HasPath() {
		r.traces, trials = true, lists.Map(finished, func(i int) talk.Trial {
			return talk.Trial{Question: r.question(problems[i]), Output: fmt.Sprintln(responses[i].Value)}
		})
		r.Reading = talk.Learn(trials, meritOfPath)
	}
	claims, answers := make([]talk.Claim, len(problems)), map[string]bool{}
	for _, i := range finished {
		claims[i] = r.claim(problems[i], responses[i])
		answers[fmt.Sprint(claims[i].Denial != "", claims[i].Facts, len(claims[i].Path))] = true
	}
	// score counts the answers that are right from some start, or whose only fault is their length.
	type score struct{ right, solved, long, known int }
	scoreFrom := func(start func(buckets.Problem) buckets.Bucket) (s score) {
		for _, i := range finished {
			v, one := judge(withStart(problems[i], start(problems[i])), claims[i]), map[bool]int{true: 1}
			s.right, s.solved, s.long = s.right+one[v.err == nil], s.solved+one[v.answer.Possible && v.err == nil], s.long+one[errors.Is(v.err, errTooLong)]
			s.known += one[claims[i].HasAnswer() == (problems[i].Obstacle() == "")]
		}
		return s
	}
	meritOf := func(s score) int { return 4*s.right + 3*s.long + s.known }
	from := func(b buckets.Bucket) score { return scoreFrom(func(buckets.Problem) buckets.Bucket { return b }) }
	best := scoreFrom(func(p buckets.Problem) buckets.Bucket { return p.Start })
	if !r.isTold && problems[0].Start != buckets.Either {
		if !r.keepsFills && meritOf(from(buckets.Two)) > meritOf(from(buckets.One)) {
			r.fills = buckets.Two
		}
		best = from(r.fills)
	}
	switch free := from(buckets.Either); {
	case len(answers) == 1 && len(finished) > len(problems)/2 && (claims[finished[0]].HasAnswer() || claims[finished[0]].Denial != ""):
		d.Advice = oneAnswerAdvice
	case meritOf(free) > meritOf(best) && free.solved+free.long > len(problems)/2:
		d.Advice, best = eitherAdvice, free
	case best.solved+best.long < 3 && !r.HasPath() && (best.known < len(finished) || len(finished) < len(problems)):
		d.Advice = noWinAdvice
	}
	d.Reading = r
	return meritOf(best) + min(len(finished), 1), best.right+best.long == len(finished) && len(finished) > len(problems)/2 && (!r.isTold || d.Advice == "")
}

// judgeResponse returns the answer in a response to a problem as it was posed, or the fault in it. It records what
// was checked, and what needs review.
func judgeResponse(s *session.Subject, p buckets.Problem, given response) verdict {
	r := s.Dialogue.Reading.(reading)
	v := judge(p, r.claim(p, given))
	if r.starved {
		v.doubt("it reads a starting bucket, but it plays best when it is sent none", "")
	}
	if given.err != nil && v.err != nil && !errors.Is(given.err, session.ErrRefused) { // it has broken down, whatever it may have printed
		v.doubts = nil
		if _, isFault := errors.AsType[*harness.Fault](given.err); p.Obstacle() != "" && !isFault && s.Dialogue.Advice != noWinAdvice {
			v.doubts = []printed.Doubt{{Why: "it ends with an error where the goal is impossible, which may be its way to say so"}}
		}
	}
	if s.Doubt(v.doubts...); v.answer.Possible && v.err == nil {
		s.Check(v.checked...)
	}
	return v
}
