package buckets

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// A function returns an answer, or a path, or prints them as a player does.
type function struct{ *session.Function }

func newFunction(s *outside.Source, either bool) function {
	var f function
	ways := lists.Map([]string{"{one} {two} {goal} {start}", "{one} {two} {goal}", "{one} {two} {goal} {start-number}"},
		func(arguments string) outside.Dialogue { return outside.Dialogue{Arguments: strings.Fields(arguments)} })
	// An object may first have to be asked for its result, and then gives the three parts in this order.
	members := "solve getResult moves totalMoves getTotalMoves goalBucket goal_bucket finalBucket getFinalBucket " +
		"otherBucket other_bucket getOtherBucket"
	f.Function = session.NewFunction(s, func(ctx context.Context) outside.Dialogue {
		return survey(ctx, *s, ways, either, func(setup session.Setup) response { return f.ask(ctx, setup) })
	}, strings.Fields(members)...)
	return f
}

func (f function) ask(ctx context.Context, setup session.Setup) (r response) {
	r.Result, r.err = f.Call(ctx, session.CallWith(setup))
	return r
}

// Solve implements buckets.Solver.
func (f function) Solve(ctx context.Context, p buckets.Problem) (buckets.Answer, error) {
	posed, swapped := f.Dialogue.Reading.(reading).pose(p)
	r := f.ask(ctx, session.Setup{Dialogue: f.Dialogue, Values: valuesOf(posed)})
	if errors.Is(r.err, session.ErrMisfit) {
		return buckets.Answer{}, f.Advised(r.err)
	}
	if r.err != nil && !errors.Is(r.err, session.ErrRefused) {
		judgeResponse(&f.Subject, posed, response{err: r.err}) // for what needs review
		return buckets.Answer{}, r.err
	}
	v := judgeResponse(&f.Subject, posed, r)
	examplesIn(ctx).keep(p, posed, v.steps, v.err != nil)
	a, err := v.answer, v.err
	if fault, ok := errors.AsType[*harness.Fault](err); ok && fault.Status == results.Protocol {
		err = fmt.Errorf("%w; it returns %.100s, and prints %.200q", err, session.Show(r.Value), r.Printed)
	}
	return asMeant(a, swapped), f.Advised(err)
}
