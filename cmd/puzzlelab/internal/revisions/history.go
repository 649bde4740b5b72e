package revisions

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/paired"
)

// A History is one solver at some commits, oldest first.
type History struct {
	Commits     []*Point `json:"commits"`
	Reference   string   `json:"reference"` // the commit that times are compared with
	FirstWorse  *string  `json:"firstWorse"`
	FirstSlower *string  `json:"firstSlower"`
	Notes       []string `json:"notes,omitempty"`
	Incomplete  bool     `json:"incomplete,omitempty"`
}

// A Point is the solver at one commit.
type Point struct {
	Commit
	Results []results.Entry `json:"results"`
	Skipped string          `json:"skipped,omitempty"` // why there are no results
	Time    *Ratio          `json:"time,omitempty"`    // CPU time, over the reference's
	Memory  *Ratio          `json:"memory,omitempty"`  // peak memory, likewise
	Peak    int64           `json:"peakBytes,omitempty"`
	Steps   []string        `json:"steps,omitempty"` // how it differs from the point before
}

// A Ratio is the median of paired ratios, with bounds for the true one.
type Ratio struct {
	Ratio float64 `json:"ratio"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Grew  bool    `json:"grew"` // by the gate's test
}

func ratioOf(o paired.Outcome) *Ratio {
	ratio := func(growth float64) float64 { return math.Round(1000+10*min(max(growth, -100), 1e9)) / 1000 }
	return &Ratio{ratio(o.Growth), ratio(o.Least), ratio(o.High), o.Grew}
}

// A historyRun measures the commits of a line, each at most once.
type historyRun struct {
	*Project
	line      []Commit
	state     *state
	reference *version // built when it is first needed
	changed   []string // the files in which any commit differs from it
}

// History measures the project's first solver along a line of commits: at most so many,
// evenly spread or, to find, those that bisection needs. If the context ends, it returns
// what it has with the error, and the same call will resume from there.
func (p *Project) History(ctx context.Context, line []Commit, most int, find bool) (*History, error) {
	s, h := &historyRun{Project: p, line: line, state: p.loadState(line)}, new(History)
	p.Solvers[0].Measured = true // the entries are kept, so they get their peaks
	err := s.start(ctx)
	if err == nil && find {
		err = s.find(ctx, h)
	}
	most = min(most, len(line))
	for i := 1; i < most && err == nil && !find; i++ {
		_, err = s.measure(ctx, line[i*(len(line)-1)/(most-1)])
	}
	if err == nil && p.unwatched != nil && len(s.changed) > 0 {
		h.Notes, err = append(h.Notes, p.controlNote()), p.control(ctx, s.state.Reference, s.changed)
	}
	if errors.Is(err, errLeak) { // so no figure can be trusted
		s.state.remove()
		return new(History), err
	}
	for _, c := range line {
		if point := s.state.Points[c.Hash]; point != nil {
			h.Commits = append(h.Commits, point)
		}
	}
	h.Reference, h.Incomplete = s.state.Reference.Hash, err != nil
	if h.Reference != "" {
		h.Notes = append(h.Notes, p.describe(p.Solvers[0].Name, s.state.Part)...)
	}
	for _, point := range h.Commits {
		if point.Time != nil && !point.Time.Grew {
			if slowdown := s.state.Part.missedSlowdown(s.state.Points[h.Reference].Results, point.Results); slowdown != "" {
				h.Notes = append(h.Notes, fmt.Sprintf("At %s %s.", point.Short(), slowdown))
				break
			}
		}
	}
	h.markSteps(p.Threshold)
	if err == nil {
		s.state.remove()
	}
	return h, err
}

// start finds the reference: the first commit at which the solver works.
func (s *historyRun) start(ctx context.Context) error {
	for i := 0; s.state.Reference.Hash == ""; i++ {
		if i == len(s.line) {
			return errors.New("the solver works at none of the commits; at the last, " + s.state.Points[s.line[i-1].Hash].problem())
		}
		if _, err := s.measure(ctx, s.line[i]); err != nil {
			return err
		}
	}
	return nil
}

// problem says why a point has no figures, or returns "".
func (p *Point) problem() string {
	if i := slices.IndexFunc(p.Results, func(e results.Entry) bool { return e.Failure != nil }); i >= 0 {
		return "it failed (" + p.Results[i].Outcome() + ")" + p.Results[i].Failure.On() + ": " + p.Results[i].Failure.Message
	}
	return p.Skipped
}

func (s *historyRun) measure(ctx context.Context, c Commit) (point *Point, err error) {
	if point := s.state.Points[c.Hash]; point != nil {
		return point, nil
	}
	if s.reference == nil && s.state.Reference.Hash != "" { // the history is resumed
		if s.reference, err = s.evaluate(ctx, s.state.Reference); err != nil {
			return nil, err
		}
	}
	point = &Point{Commit: c}
	v, err := s.evaluate(ctx, c)
	if broken, ok := errors.AsType[*buildError](err); ok {
		point.Results, point.Skipped, err = []results.Entry{}, broken.message, nil
	} else if err == nil {
		point.Results = v.solvers[0].entries
	}
	if err == nil && point.problem() == "" {
		err = s.time(ctx, v, point)
	}
	if v != s.reference {
		v.remove()
	}
	if err != nil {
		return nil, err
	}
	s.state.Points[c.Hash] = point
	s.state.save(s.Note)
	return point, nil
}

// time compares a version with the reference, which it becomes if there is none yet.
func (s *historyRun) time(ctx context.Context, v *version, point *Point) (err error) {
	if s.state.Reference.Hash == "" {
		s.reference, s.state.Reference, s.state.Part = v, point.Commit, choosePart(s.Budget/30, point.Results)
		if s.state.Part.Workloads == 0 {
			return errors.New("nothing is left to run: " + point.Results[0].Reason)
		}
		sample, err := s.sample(ctx, v.solvers[0], s.state.Part)
		point.Time, point.Peak = &Ratio{1, 1, 1, false}, sample.Peak
		if hasPeaks {
			point.Memory = point.Time
		}
		return err
	}
	if err := s.checkApart(s.reference.solvers[0], v.solvers[0]); err != nil {
		return err
	}
	s.changed = slices.Compact(slices.Sorted(slices.Values(append(s.changed, differing(s.reference, v)...))))
	if err := s.markRandom(ctx, v.solvers[0], s.state.Points[s.state.Reference.Hash].Results); err != nil {
		return err
	}
	outcomes, err := s.compare(ctx, s.reference, v)
	if err != nil {
		return err
	}
	point.Time = ratioOf(outcomes[0])
	if hasPeaks {
		point.Memory, point.Peak = ratioOf(outcomes[1]), int64(outcomes[1].After)
	}
	return nil
}

func (s *historyRun) compare(ctx context.Context, old, now *version) ([]paired.Outcome, error) {
	c, test := &paired.Case{Take: s.timing(ctx, old.solvers[0], now.solvers[0], s.state.Part)}, s.test()
	test.Progress = func(_ string, done, total int64) { s.Progress("timing "+now.name, done, total) }
	err := test.Run([]*paired.Case{c})
	return c.Outcomes, err
}

// markSteps says at each point what has changed since the last one that has the figure.
// A time or a memory makes a step if it moves by more than the threshold and out of its bounds.
func (h *History) markSteps(threshold float64) {
	var judged, timed *Point
	failing := false
	step := func(p *Point, from, to *Ratio, up, down string) {
		switch {
		case from == nil || to == nil:
		case to.Low > from.High && to.Ratio > from.Ratio*(1+threshold/100):
			p.Steps = append(p.Steps, up)
		case to.High < from.Low && from.Ratio > to.Ratio*(1+threshold/100):
			p.Steps = append(p.Steps, down)
		}
	}
	for _, p := range h.Commits {
		p.Steps = nil
		if p.Skipped != "" {
			continue
		}
		if judged != nil {
			worse, _ := isWorse(judged.Results, p.Results)
			better, _ := isWorse(p.Results, judged.Results)
			if worse && (!failing || p.problem() == "") {
				p.Steps = []string{"worse"}
			} else if better && !worse {
				p.Steps = []string{"better"}
			}
		}
		failing = p.problem() != ""
		if !failing {
			judged = p // so a repair is compared with the last solver that worked
		}
		if timed != nil {
			step(p, timed.Time, p.Time, "slower", "faster")
			step(p, timed.Memory, p.Memory, "more memory", "less memory")
		}
		if p.Time != nil {
			timed = p
		}
	}
}
