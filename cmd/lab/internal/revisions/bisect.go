package revisions

import (
	"context"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// find bisects to the first commit that is worse than the reference, and to the first that
// is slower, and confirms each against its parent.
func (s *historyRun) find(ctx context.Context, h *History) (err error) {
	reference := s.state.Points[s.state.Reference.Hash]
	gotWorse := property{
		name:   worse,
		judged: func(p, last *Point) bool { return p.Skipped == "" && (p.problem() == "" || last.problem() != "") },
		same: func(a, b *Point) bool {
			return slices.EqualFunc(a.Results, b.Results, func(a, b results.Entry) bool {
				return a.Status == b.Status && !a.Status.Failed() && !differ(a, b)
			})
		},
		has:    func(p *Point) bool { return failsTheGate(answerSteps(reference, p)) },
		isStep: failsTheGate,
	}
	// Each search measures commits that the other can go by, so the one for worse commits is made before and after.
	if _, err := s.bisect(ctx, new(History), gotWorse); err != nil {
		return err
	}
	var timed History
	h.FirstSlower, err = s.bisect(ctx, &timed, property{
		name:   slower,
		judged: func(p, _ *Point) bool { return p.Time != nil },
		same:   func(a, b *Point) bool { return a.Time.Low <= b.Time.High && b.Time.Low <= a.Time.High },
		has:    func(p *Point) bool { return p.Time.Grew },
		isStep: func(steps []string) bool { return slices.Contains(steps, slower) },
	})
	if err == nil {
		h.FirstWorse, err = s.bisect(ctx, h, gotWorse)
	}
	h.Notes = append(h.Notes, timed.Notes...)
	return err
}

// A property is something that the commits have from some point on.
type property struct {
	name   string
	judged func(p, last *Point) bool // if not, the commit is passed over; last is the last that has the property
	same   func(a, b *Point) bool    // they have it alike, so that it is taken to last from one to the other
	has    func(*Point) bool
	isStep func(steps []string) bool // that bring it about
}

// bisect returns the hash of the first commit with a property, or nil.
func (s *historyRun) bisect(ctx context.Context, h *History, wanted property) (*string, error) {
	say := func(format string, args ...any) { h.Notes = append(h.Notes, fmt.Sprintf(format, args...)) }
	line := slices.Clone(s.line[slices.Index(s.line, s.state.Reference):])
	good, bad, tried := 0, len(line), map[Commit]bool{line[0]: true} // line[good] lacks the property, and line[bad] has it
	at := func(i int) *Point { return s.state.Points[line[i].Hash] }
	// The last commit is tried first. Once good and bad are neighbours, the change may have been mended later. So commits
	// ever further on are tried until one is like the last, and then the one halfway, as a change may be made twice.
	choose := func(last int) int {
		switch {
		case bad > last:
			return last
		case bad-good > 1:
			return (good + bad) / 2
		}
		for i := bad; i < last; i++ {
			if at(i) != nil && !tried[line[i]] {
				return i // which costs nothing
			}
		}
		for ahead := 1; bad+ahead < last && !wanted.same(at(bad+ahead/2), at(last)); ahead *= 2 {
			if !tried[line[bad+ahead]] {
				return bad + ahead
			}
		}
		return (bad + last) / 2
	}
	for {
		last := len(line) - 1
		next := choose(last)
		if tried[line[next]] && (bad > last || bad-good == 1) {
			break
		}
		point, err := s.measure(ctx, line[next])
		if err != nil {
			return nil, err
		}
		if !wanted.judged(point, at(last)) {
			if line = slices.Delete(line, next, next+1); next < bad {
				bad--
			}
			continue
		}
		tried[line[next]] = true
		switch {
		case wanted.has(point):
			bad = min(bad, next)
		case next > bad:
			good, bad = next, last
		default:
			good = next
		}
	}
	if bad == len(line) {
		say("The last commit that could be judged is not %s than %s, so there is nothing to bisect.", wanted.name, line[0].Short())
		return nil, nil
	}
	first, parent := at(bad), at(good)
	suspected := s.suspectedCostSteps(parent, first)
	if wanted.name == slower {
		suspected = append(suspected, slower)
	}
	steps, err := s.confirmedSteps(ctx, parent, first, suspected)
	switch {
	case err != nil:
		return nil, err
	case !wanted.isStep(steps):
		say("The solver has become %s than at %s, but no commit is clearly %[1]s than its parent: the change has come in "+
			"several small steps, or the solver is flaky.", wanted.name, line[0].Short())
		return nil, nil
	case s.distance(parent, first) > 1:
		say("%s", unnamedStep(parent, first, wanted.name))
		return nil, nil
	}
	say("The first %s commit is %s (%s), confirmed against %s.", wanted.name, first.Short(), first.Subject, parent.Short())
	if unseen := lists.Where(line[bad:], func(c Commit) bool { return !tried[c] }); len(unseen) > 0 {
		say("Of the commits after it, the search has not tried %d, so it may have been mended for a while.", len(unseen))
	}
	return &first.Hash, nil
}
