// Package buckets has what is said to a program that solves the two buckets, and gives its answers to the referee.
package buckets

import (
	"github.com/puzzlelab/puzzlelab/bench/harness"
	referee "github.com/puzzlelab/puzzlelab/bench/internal/buckets"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// A Translator stands between one program and the referee.
type Translator struct {
	mayChooseStart bool          // the workload leaves that to the solver
	reading        chosenReading // once trial problems have shown it
}

// NewTranslator returns an error if a spec's hints do not fit the puzzle.
func NewTranslator(spec outside.Spec, w harness.Workload) (*Translator, error) {
	cases, _ := w.(referee.Cases)
	t := &Translator{mayChooseStart: w.Params().Start != "" || len(cases) > 0 && cases[0].Start == buckets.Either}
	if spec.Kind == outside.Bot {
		return t, nil
	}
	return t, valuesOf(buckets.Problem{}).Check("intro", spec.Hints.Intro)
}

// Solver returns a buckets.Strategy.
func (t *Translator) Solver(p *session.Program) any {
	return buckets.Strategy{Name: p.Name, New: func() buckets.Solver {
		switch p.Kind {
		case outside.Player:
			return newPlayer(p, t)
		case outside.Function:
			return newFunction(p, t)
		}
		return botSolver{session.NewBot(p, "")}
	}}
}

// A pathReporter hands the steps that a program prints to the referee, if that has asked for them.
type pathReporter struct{ to func(referee.Path) }

// ReportPaths implements referee.PathReporter.
func (r *pathReporter) ReportPaths(to func(referee.Path)) { r.to = to }

func (r *pathReporter) reportPath(p, posed buckets.Problem, v verdict) {
	if r.to != nil {
		r.to(referee.Path{Problem: p, Posed: posed, Steps: v.steps, Failed: v.err != nil})
	}
}
