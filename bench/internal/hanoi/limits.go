package hanoi

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

const (
	maxPairDisks = 7
	maxMoves     = 1 << 32 // the most that the referee plays for one workload
)

// overLimit reports whether a problem would take a solver more steps than it allows.
func overLimit(s hanoi.Strategy, p hanoi.Problem) bool {
	return s.Estimate != nil && s.Estimate(p) > s.Limit
}

func (w Workload) terms(s hanoi.Strategy, named bool, count int64) harness.Terms {
	// Among the pairs, the tower that moves backwards is as far as any, but is no classic tower.
	typical, _ := hanoi.Tower(w.Disks, w.Pegs)
	if w.Pairs {
		typical.From, typical.To = typical.To, typical.From
	}
	kinds := s.Suits
	if named {
		kinds |= s.Also
	}
	terms := harness.Terms{Unsuited: kinds&typical.Kind() == 0}
	switch least, _ := leastMoves(w.Disks, w.Pegs).Float64(); {
	case terms.Unsuited:
	case least > maxMoves:
		terms.Skip = fmt.Sprintf("the tower takes %s moves, past the limit of %d; "+
			"`solve hanoi N --summary` counts the moves, and --move K gives any one",
			words.Rough(least), int64(maxMoves))
	case overLimit(s, typical):
		terms.Skip = fmt.Sprintf("it takes %s steps, past its limit of %s; use fewer disks or another strategy",
			words.Rough(s.Estimate(typical)), words.Number(s.Limit))
	case s.Estimate != nil && s.Estimate(typical)*float64(count) > maxMoves:
		terms.Skip = fmt.Sprintf("it takes %s steps in all, past the limit of %s; use fewer disks",
			words.Rough(s.Estimate(typical)*float64(count)), words.Number(maxMoves))
	case s.Effort != nil && s.Effort(typical) > s.Limit:
		effort := fmt.Sprintf("takes %s steps with so many pegs, past its limit of %s",
			words.Rough(s.Effort(typical)), words.Number(s.Limit))
		if named {
			terms.Warning = s.Name + " " + effort
		} else {
			terms.Skip = "it " + effort + "; name it in --strategy to run it"
		}
	}
	return terms
}

// CheckSolver returns an error if a solver is not for a problem, or would take too long.
func CheckSolver(s hanoi.Strategy, p hanoi.Problem) error {
	best := hanoi.Default(p)
	instead := best.Name
	if (s.Suits|s.Also)&p.Kind() == 0 {
		return fmt.Errorf("%s does not solve this kind of problem: use %s", s.Name, instead)
	}
	if best.Exhaustive {
		instead = "fewer disks"
	}
	// A solver that can count its moves also streams them, so only the others have a limit here.
	if s.Moves == nil && overLimit(s, p) {
		return fmt.Errorf("%s would take %s steps, past its limit of %s: use %s",
			s.Name, words.Rough(s.Estimate(p)), words.Number(s.Limit), instead)
	}
	return nil
}
