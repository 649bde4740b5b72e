package hanoi

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/hanoi/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// programStrategy returns the strategy of a player or a function, which is told only the number of disks.
func programStrategy(s *outside.Source, pegs int) (hanoi.Strategy, error) {
	err := valuesOf(1, pegs).Check("intro", s.Dialogue.Intro)
	names := pegNames(s.Dialogue)
	different := len(slices.Compact(slices.Sorted(slices.Values(names))))
	if err == nil && names != nil && (len(names) != pegs || different != pegs || slices.Contains(names, "")) {
		err = fmt.Errorf("--peg-names %.60q must have %d different names, the source first and the target last, as "+
			"in A,B,C", s.Dialogue.PegNames, pegs)
	}
	strategy := hanoi.Strategy{
		Name: s.Name, Suits: hanoi.Classic | hanoi.ManyPegs,
		Limit: 1 << 20, Estimate: roughMoves, // its output must fit in memory
		New: func() hanoi.Solver {
			p := &player{pegs: pegs}
			p.Player = session.NewPlayer(s, p.findDialogue)
			return p
		},
	}
	if s.IsFunction() {
		strategy.Limit, strategy.New = 1<<24, func() hanoi.Solver { return newFunction(s, pegs) }
	}
	return strategy, err
}

type player struct {
	*session.Player
	pegs int
}

// roomFor returns how much a program may print beyond the usual.
func roomFor(p hanoi.Problem) int { return min(1024*int(min(roughMoves(p), 1<<20)), 256<<20) }

func valuesOf(disks, pegs int) outside.Values {
	return outside.Values{"disks": strconv.Itoa(disks), "pegs": strconv.Itoa(pegs)}
}

func pegNames(d outside.Dialogue) []string {
	if d.PegNames == "" {
		return nil
	}
	return lists.Map(strings.Split(d.PegNames, ","), strings.TrimSpace)
}

func (p *player) findDialogue(ctx context.Context) outside.Dialogue {
	intros := []string{"{disks}", `{disks}\nA\nB\nC`, `{disks}\n1\n3`, `{disks}\nA\nC`, `1\n{disks}`}
	if p.Dialogue.Intro != nil {
		intros = []string{*p.Dialogue.Intro}
	}
	ways := lists.Map(intros, func(intro string) outside.Dialogue {
		return outside.Dialogue{Intro: &intro, PegNames: p.Dialogue.PegNames}
	})
	if !p.CommandHas("{disks}") {
		ways = slices.Insert(ways, 1, ways[0])
		ways[1].Arguments = []string{"{disks}"}
	}
	return session.Survey(ctx, session.AlsoPaced(ways), talk.MostTrialDisks, func(setup session.Setup, trial int) (string, error) {
		setup.Values = valuesOf(trial+1, p.pegs)
		output, _, err := p.Output(ctx, setup)
		return output, err
	}, func(d *outside.Dialogue, outputs []string) (int, bool) { return chooseReading(d, outputs, p.pegs) })
}

// Solve implements hanoi.Solver.
func (p *player) Solve(ctx context.Context, problem hanoi.Problem, out *hanoi.Stream) error {
	setup := session.Setup{Dialogue: p.Dialogue, Values: valuesOf(problem.Disks(), problem.Pegs)}
	setup.Output = roomFor(problem)
	var moves []hanoi.Move
	err := p.PlayOne(ctx, setup, func(s *session.Session) (string, error) {
		err := s.Answer(ctx, func(output string, _ error) (err error) {
			// The referee checks the moves again, but only here is the transcript at hand.
			moves, err = judgeOutput(&p.Subject, output, problem)
			return err
		})
		if err != nil {
			return "", err
		}
		return strings.Join(lists.Map(moves, hanoi.Move.String), " "), nil
	})
	out.PutAll(moves) // after a failure, those that kept the rules
	return err
}
