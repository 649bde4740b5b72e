package buckets

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	referee "github.com/puzzlelab/puzzlelab/bench/internal/buckets"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/internal/labtest"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// A wording is how a program prints its steps, its answer, and that there is none.
type wording struct{ before, step, answer, denial string }

const prompts = "Size of bucket 1: Size of bucket 2: Goal: Start (one/two): "

var wordings = []wording{
	{"", "", "{n} {bucket} {other}\n", "impossible\n"},
	{prompts, "", "({n}, '{bucket}', {other})\n", "None\n"},
	{prompts, "", "{n} {number} {other}\n", "-1\n"},
	{"", "", "{n}\n{bucket}\n{other}\n", "Impossible\nGoodbye!\n"},
	{"", "", "{n}\n", "-1\n"},
	{prompts, "", "Moves: {n}\nGoal bucket: {bucket}\nOther bucket: {other}\n", "The goal could not be reached\n"},
	{prompts, "", "Goal bucket: {bucket}\nOther bucket: {other}\nMoves: {n}\n", "This is not feasible.\n"},
	{"", "", "moves={n} goalBucket={bucket} otherBucket={other}\n", "ValueError: no way\n"},
	{prompts, "", "It takes {n} moves. Bucket {bucket} has {goal} litres, and the other has {other}.\n", "That is not possible.\n"},
	{prompts, "", "Solved in {n} steps: the goal is in bucket {number}, and bucket {second} holds {other}\n", "No solution\n"},
	{prompts, "", "The goal is in bucket {bucket} after {n} actions, with {other} litres in the other\n", "The goal {goal} cannot be reached with {one} and {two}\n"},
	{"", "", "Minimum number of steps required is {n}\n", "Minimum number of steps required is -1\n"},
	{"Enter the size of bucket 2\nEnter the goal\n", "", "Minimum number of steps to measure {goal} litres is {n}\n", "Unsolvable\n"},
	{prompts, "", "The answer is {n} {bucket} {other}\n", "Impossible!\n"},
	{prompts, "", "Solved in {n} moves: bucket one has {a} litres, bucket two has {b} litres\n", "Can't be done\n"},
	{prompts, "", "After {n} moves the goal is in the {size}-litre bucket, and {other} litres are in the other\n", "not feasible\n"},
	{"", "", "Züge: {n}\n", "Unmöglich\n"},
	{prompts, "({a}, {b})\n", "", "No solution\n"},
	{prompts + "(0, 0)\n", "({a}, {b})\n", "Total steps: {n}\n", "No solution\n"},
	{"", "{a} {b}\n", "{n}\n", "-1\n"},
	{prompts + "[(0, 0)", ", ({a}, {b})", "]\n", "]\nimpossible\n"},
	{"", "({a},{b}) -> ", "done\n", "impossible\n"},
	{prompts, "Step {i}: {action}: jug1 = {a}, jug2 = {b}\n", "Reached {goal} in {n} steps\n", "impossible\n"},
	{"", "Step {i}: {action}\n  [{a}/{one}] [{b}/{two}]\n", "", "impossible\n"},
	{prompts, "{i}. {action}\n", "Total steps: {n}\n", "impossible\n"},
	{"", "{b} {a}\n", "", "impossible\n"},
}

// A run is what a program has worked out, and is about to print.
type run struct {
	buckets.Problem
	buckets.Answer
	actions []buckets.Action
	levels  []buckets.Levels
	other   map[int]string // lines in other words, by the step before which they come
}

func solved(t *testing.T, p buckets.Problem) (r run) {
	s := buckets.Strategies()[0].New().(buckets.Stepper)
	r.Problem = p
	r.Answer, _ = s.Solve(t.Context(), p)
	var levels buckets.Levels
	for action := range s.Steps(t.Context(), p) {
		levels, _ = p.Apply(levels, action)
		r.actions, r.levels = append(r.actions, action), append(r.levels, levels)
	}
	return r
}

func (w wording) print(r run) string {
	values, text := valuesOf(r.Problem), w.before
	if !r.Possible {
		return text + values.Fill(w.denial)
	}
	for i, l := range r.levels {
		values["i"], values["action"], values["a"], values["b"] = fmt.Sprint(i+1), r.actions[i].String(), fmt.Sprint(l[0]), fmt.Sprint(l[1])
		text += values.Fill(r.other[i] + w.step)
	}
	end := referee.Ending(r.Problem, r.Answer)
	values["a"], values["b"], values["n"], values["other"] = fmt.Sprint(end[0]), fmt.Sprint(end[1]), r.Actions.String(), fmt.Sprint(r.Other)
	values["bucket"], values["number"], values["second"] = r.Bucket.String(), fmt.Sprint(int(r.Bucket)+1), fmt.Sprint(2-int(r.Bucket))
	values["size"] = fmt.Sprint(r.Size(r.Bucket))
	return text + values.Fill(w.answer)
}

// verdictOn returns a program's first failure on a third of the problems up to six litres, and why it needs review. The
// program reads a start if it is told one.
func verdictOn(t *testing.T, program func(buckets.Problem) string, told bool) (review []string, err error) {
	var s session.Base
	var translator Translator
	way := session.WithIntro("")
	if told {
		way = session.WithIntro("{start}")
	}
	s.Dialogue = translator.survey(t.Context(), outside.Spec{}, []session.Dialogue{way}, func(setup session.Setup) (r response) {
		var p buckets.Problem
		_, _ = fmt.Sscan(setup.Values.Fill("{one} {two} {goal}"), &p.One, &p.Two, &p.Goal)
		if told {
			p.Start, _ = buckets.ParseStart(setup.Values["start"])
		}
		r.Printed = program(p)
		return r
	})
	for i := range int64(2 * 6 * 6 * 6 / 3) {
		i = 3*i + i/2%3
		p, _ := translator.reading.pose(buckets.Problem{One: 1 + i/72, Two: 1 + i/12%6, Goal: 1 + i/2%6, Start: buckets.Bucket(i % 2)})
		fault := translator.reading.judgeResponse(&s, p, response{Result: session.Result{Printed: program(p)}}).err
		err = cmp.Or(err, fault)
	}
	err = s.Advised(err)
	return s.Review(), err
}

func TestRightProgramsPassWithoutReview(t *testing.T) {
	t.Parallel()
	for _, w := range wordings {
		for _, told := range []bool{true, false} {
			if review, err := verdictOn(t, func(p buckets.Problem) string { return w.print(solved(t, p)) }, told); err != nil || review != nil {
				t.Errorf("%q, told %v: %v %q", w, told, err, review)
			}
		}
	}
}

func TestAPathMayEndByEmptyingTheOtherJug(t *testing.T) {
	t.Parallel()
	review, err := verdictOn(t, func(p buckets.Problem) string {
		r := solved(t, p)
		if r.Possible && r.Other > 0 {
			var tidy buckets.Levels
			tidy[r.Bucket] = p.Goal
			r.levels, r.actions = append(r.levels, tidy), append(r.actions, buckets.Action{})
		}
		return wording{"", "{a} {b}\n", "", "no"}.print(r)
	}, true)
	if err != nil || review != nil {
		t.Error(err, review)
	}
}

func TestNoDamageIsPassedWithoutReview(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	rng := rand.New(rand.NewPCG(25, 1))
	for _, w := range wordings {
		for round := range 24 {
			// The damage is done to every answer, or only to those that no trial has.
			kind, place, rare, by := round%8, rng.Float64(), rng.IntN(2) == 0, int64(1-2*rng.IntN(2))
			changes := false
			damaged := func(p buckets.Problem) string {
				r := solved(t, p)
				right := w.print(r)
				switch at := int(place * float64(len(r.levels))); {
				case len(r.levels) < 4 || rare && p.One != 6:
				case kind == 0:
					r.levels, r.actions = slices.Delete(r.levels, at, at+1), slices.Delete(r.actions, at, at+1)
				case kind == 1:
					r.levels, r.actions = slices.Insert(r.levels, at, r.levels[at]), slices.Insert(r.actions, at, r.actions[at])
				case kind == 2:
					at = min(at, len(r.levels)-2)
					slices.Reverse(r.levels[at : at+2])
					slices.Reverse(r.actions[at : at+2])
				case kind == 3 && w.step != "":
					r.other = map[int]string{max(at, 1): "\nnow the buckets hold {one} and {two}\n"}
				case kind == 4:
					r.Actions.Low += uint64(by)
				case kind == 5:
					r.Bucket = r.Bucket.Other()
				case kind == 6:
					r.Other++
				case kind == 7:
					r.levels[at][round%2]++
				}
				changes = changes || w.print(r) != right
				return w.print(r)
			}
			if review, err := verdictOn(t, damaged, round < 16); changes && err == nil && review == nil {
				t.Errorf("%q passes with damage %d at %.2f, as in\n%s", w, kind, place, damaged(buckets.Problem{One: 6, Two: 5, Goal: 3}))
			}
		}
	}
}

func TestHarmlessLinesCostNothingWithoutReview(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	rng := rand.New(rand.NewPCG(25, 2))
	banners := []string{"", "Two buckets, version 2.1 (2024)\n", "Sizes must not be 0. Type -1 to stop.\n", "Solving {one}, {two} for {goal}\n", "1. Fill a jug\n2. Empty a jug\n3. Pour\n"}
	farewells := []string{"", "Done.\n", "Time taken: 0.0%d s\n", "Elapsed: %d ms\n", "States visited: 1%d\n", "Goodbye!\nPress Enter to exit"}
	for _, w := range wordings {
		for range 6 {
			banner, farewell := banners[rng.IntN(len(banners))], farewells[rng.IntN(len(farewells))]
			review, err := verdictOn(t, func(p buckets.Problem) string {
				before := banner + w.before
				if strings.Contains(banner, "{") { // it can repeat the problem only once it has read it
					before = strings.Replace(prompts+w.before, prompts+prompts, prompts, 1)
					before = strings.Replace(before, prompts, prompts+valuesOf(p).Fill(banner), 1)
				}
				return wording{before, w.step, w.answer, w.denial}.print(solved(t, p)) + strings.ReplaceAll(farewell, "%d", fmt.Sprint(rng.IntN(9)))
			}, true)
			if err != nil || review != nil {
				t.Errorf("%q with %q and %q: %v %q", w, banner, farewell, err, review)
			}
		}
	}
}

func TestUsualMistakes(t *testing.T) {
	t.Parallel()
	labelled, path := wordings[5], wordings[18]
	from := func(start buckets.Bucket) func(*run) {
		return func(r *run) { *r = solved(t, referee.WithStart(r.Problem, start)) }
	}
	for _, c := range []struct {
		mistake string
		wording
		make            func(*run)
		message, review string
	}{
		{"the first filling is not counted", labelled, func(r *run) { r.Actions.Low-- }, "read as \"actions: 0\"", ""},
		{"it counts one too many", wordings[0], func(r *run) { r.Actions.Low++ }, `it says "2 one 0"`, ""},
		{"it names the other bucket", labelled, func(r *run) { r.Bucket = r.Bucket.Other() }, "Goal bucket: two", ""},
		{"it is always bucket one", labelled, func(r *run) { r.Bucket = buckets.One }, "Goal bucket: one", ""},
		{"it names the starting bucket", labelled, func(r *run) { r.Bucket = r.Start }, "it says", ""},
		{"the other is always empty", labelled, func(r *run) { r.Other = 0 }, "Other bucket: 0", ""},
		{"it gives the goal for the other", labelled, func(r *run) { r.Other = r.Goal }, "Other bucket: 1", ""},
		{"it always starts with bucket one", labelled, from(buckets.One), "it says", ""},
		{"it takes the better start", labelled, from(buckets.Either), "--start either", "--start either"},
		{"a goal of either size is impossible", labelled, func(r *run) { r.Possible = r.Possible && r.Goal != r.One }, "read as impossible", ""},
		{"it forgets the common divisor", labelled, func(r *run) {
			if !r.Possible && r.Goal < r.Two {
				r.Answer = buckets.Answer{Possible: true, Actions: buckets.Count{Low: 4}}
			}
		}, "greatest common divisor", ""},
		{"everything is impossible", labelled, func(r *run) { r.Possible = false }, "one answer to everything", "one answer to everything"},
		{"a pour spills", path, func(r *run) {
			if len(r.levels) > 4 {
				r.levels[1][0]++
			}
		}, "step 2, ", ""},
		{"it goes the long way", wordings[17], func(r *run) {
			if len(r.levels) > 2 {
				r.levels = slices.Insert(r.levels, 1, buckets.Levels{r.One, r.Two}, r.levels[0])
				r.actions = append(r.actions, r.actions[:2]...)
			}
		}, "legal but too long: it takes 6 actions, where the shortest takes 4", ""},
	} {
		review, err := verdictOn(t, func(p buckets.Problem) string {
			r := solved(t, p)
			c.make(&r)
			return c.print(r)
		}, true)
		if err == nil || !strings.Contains(err.Error(), c.message) || (review == nil) != (c.review == "") ||
			!strings.Contains(strings.Join(review, ""), c.review) {
			t.Errorf("%s: %v %q", c.mistake, err, review)
		}
	}
}

func TestContradictionsNeedReview(t *testing.T) {
	t.Parallel()
	for want, w := range map[string]wording{
		"seems to deny it":           {"", "({a}, {b})\n", "No solution\n", "No solution\n"},
		"follows an answer":          {"", "", "Solved in {n} steps\nNo solution\n", "No solution\n"},
		"not read as the litres":     {"", "{action}: ({one}, {two})\n", "", "no\n"},
		"does not lead to its state": {"", "fill one: ({a}, {b})\n", "", "no\n"},
	} {
		review, _ := verdictOn(t, func(p buckets.Problem) string { return w.print(solved(t, p)) }, true)
		if !strings.Contains(strings.Join(review, ""), want) {
			t.Errorf("%q: %q", w, review)
		}
	}
}

func TestABucketInUnknownWordsNeedsReview(t *testing.T) {
	t.Parallel()
	for _, names := range [][2]string{{"left vessel", "right vessel"}, {"left jug", "left jug"}} {
		review, err := verdictOn(t, func(p buckets.Problem) string {
			r := solved(t, p)
			return wording{"", "", "{n} moves; look in the " + names[r.Bucket.Other()], "no"}.print(r)
		}, true)
		if err != nil || !strings.Contains(strings.Join(review, ""), "look in the") {
			t.Error(names, err, review)
		}
	}
}
