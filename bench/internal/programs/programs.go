// Package programs makes a strategy of somebody's program. It calls the referees, and they know nothing of it.
//
// Package session runs and talks to a program, and knows no puzzle. The package of each puzzle has what is said to it,
// and below that, package talk reads what it prints.
package programs

import (
	"errors"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/buckets"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/hanoi"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/numberley"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
)

// A translator stands between one program and one puzzle's referee. It remembers how the program is read.
type translator interface {
	// Solver returns what the referee needs to ask the program.
	Solver(*session.Program) any
}

// ErrNoDialogue says that the lab has nothing to say to a program about some puzzle.
var ErrNoDialogue = errors.New("the puzzle takes no programs")

func newTranslator(spec outside.Spec, w harness.Workload) (translator, error) {
	switch w.Puzzle() {
	case results.Numberley:
		return numberley.NewTranslator(spec, w)
	case results.Hanoi:
		return hanoi.NewTranslator(spec, w)
	case results.Buckets:
		return buckets.NewTranslator(spec, w)
	}
	return nil, ErrNoDialogue
}

// A Program is a spec that has been opened for a puzzle. It owns all that the lab learns about it.
type Program struct {
	puzzle     string
	state      *session.Program
	translator translator
}

// Open returns a bot, a player or a function that can be run on a workload, and on others that differ from it only in
// size. It starts nothing yet. It is an error if the spec's hints do not fit the workload.
func Open(spec outside.Spec, w harness.Workload) (*Program, error) {
	t, err := newTranslator(spec, harness.Unsampled(w))
	if err != nil {
		return nil, err
	}
	return &Program{w.Puzzle(), session.Open(spec), t}, nil
}

// With returns the same program under other settings. The two share what is learned.
func (p *Program) With(settings outside.Settings) *Program {
	return &Program{p.puzzle, p.state.With(settings), p.translator}
}

// Dialogue returns how the program is talked to, if trial games have shown that.
func (p *Program) Dialogue() (_ outside.Hints, isKnown bool) { return p.state.KnownDialogue() }

// maxGames is the most instances that a player is started for.
const maxGames = 2_000_000

// Strategy returns the program as the harness takes it.
func (p *Program) Strategy() harness.Strategy {
	spec := p.state.Spec
	s := harness.Strategy{
		Puzzle:       p.puzzle,
		Name:         spec.Name,
		Kind:         results.Bot,
		Flags:        spec.Flags(),
		CountsPasses: spec.Kind != outside.Bot,
		Resource:     p.state,
		Solver:       p.translator.Solver(p.state),
	}
	if spec.IsPlayer() {
		s.Kind, s.MaxInstances = results.Player, maxGames
	}
	return s
}
