package hanoi

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/hanoi/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// newPlayer returns the strategy that starts a player for each tower.
func newPlayer(s *outside.Source, pegs int) (hanoi.Strategy, error) {
	err := valuesOf(1, pegs).Check("intro", s.Dialogue.Intro)
	names := pegNames(s.Dialogue)
	different := len(slices.Compact(slices.Sorted(slices.Values(names))))
	if err == nil && names != nil && (len(names) != pegs || different != pegs || slices.Contains(names, "")) {
		err = fmt.Errorf("--peg-names %.60q must have %d different names, the source first and the target last, as "+
			"in A,B,C",
			s.Dialogue.PegNames, pegs)
	}
	return hanoi.Strategy{
		Name: s.Name, Suits: hanoi.Classic | hanoi.ManyPegs,
		Limit: 1 << 20, Estimate: roughMoves, // its output must fit in memory
		New: func() hanoi.Solver {
			p := &player{pegs: pegs}
			p.Player = session.NewPlayer(s, p.findDialogue)
			return p
		},
	}, err
}

type player struct {
	*session.Player
	pegs int
}

func valuesOf(disks, pegs int) outside.Values {
	return outside.Values{"disks": strconv.Itoa(disks), "pegs": strconv.Itoa(pegs)}
}

func pegNames(d outside.Dialogue) []string {
	if d.PegNames == "" {
		return nil
	}
	return lists.Map(strings.Split(d.PegNames, ","), strings.TrimSpace)
}

// sampleDisks is the tower from whose solution a player's names for the pegs are learnt.
const sampleDisks = 3

const noNamesAdvice = "No names for the pegs make a solution of what it prints for %d disks, so %s are assumed. " +
	"Give others with --peg-names SOURCE,SPARE,TARGET, or say what it reads with --intro."

func (p *player) findDialogue(ctx context.Context) outside.Dialogue {
	d := p.Dialogue
	d.Intro = cmp.Or(d.Intro, new("{disks}"))
	found, solved := p.try(ctx, d)
	if !solved && !strings.Contains(strings.Join(p.Words, " "), "{disks}") {
		d.Arguments = []string{"{disks}"}
		if other, solved := p.try(ctx, d); solved {
			return other
		}
	}
	if !solved && p.Dialogue.PegNames == "" {
		found.Advice = fmt.Sprintf(noNamesAdvice, sampleDisks, found.PegNames)
	}
	return found
}

// try has the player solve a small tower.
func (p *player) try(ctx context.Context, d outside.Dialogue) (best outside.Dialogue, solved bool) {
	var text string
	_ = p.Play(ctx, session.Setup{Dialogue: d, Values: valuesOf(sampleDisks, p.pegs)},
		func(s *session.Session) (err error) {
			text, err = s.Finish(ctx)
			return err
		})
	return withPegNames(d, text, p.pegs)
}

// withPegNames completes a dialogue with names for the pegs under which some output solves the small tower.
// If there are none, it takes the usual names under which most moves are right.
func withPegNames(d outside.Dialogue, text string, pegs int) (best outside.Dialogue, solved bool) {
	tower, _ := hanoi.Tower(sampleDisks, pegs)
	if d.PegNames != "" {
		_, err := solutionIn(text, pegNames(d), tower)
		return d, err == nil
	}
	text = text[:min(len(text), 1<<13)]
	usual, most := talk.UsualNames(pegs), -1
	for i, names := range append(usual, talk.PrintedNames(text, pegs)...) {
		d.PegNames = strings.Join(names, ",")
		right, err := solutionIn(text, names, tower)
		if err == nil {
			return d, true
		}
		if i >= len(usual) {
			continue
		}
		if merit := len(right)<<16 + len(talk.ReadMoves(text, names)); merit > most {
			best, most = d, merit
		}
	}
	return best, false
}

// Solve implements hanoi.Solver.
func (p *player) Solve(ctx context.Context, problem hanoi.Problem, out *hanoi.Stream) error {
	setup := session.Setup{Dialogue: p.Dialogue, Values: valuesOf(problem.Disks(), problem.Pegs)}
	setup.Output = 128 * int(min(roughMoves(problem), 1<<20))
	var moves []hanoi.Move
	err := p.PlayOne(ctx, setup, func(s *session.Session) (string, error) {
		err := s.Answer(ctx, func(output string) (err error) {
			// The referee checks the moves again, but only here is the transcript at hand.
			moves, err = solutionIn(output, pegNames(p.Dialogue), problem)
			return err
		})
		if err != nil {
			return "", err
		}
		return strings.Join(lists.Map(moves, hanoi.Move.String), " "), nil
	})
	if err == nil {
		out.PutAll(moves)
	}
	return err
}

// solutionIn returns the moves in some output that are right, and an error unless they solve a problem.
// If the lines are no solution together, those of each wording are tried alone.
func solutionIn(text string, names []string, p hanoi.Problem) ([]hanoi.Move, error) {
	written := talk.ReadMoves(text, names)
	right, err := checkWritten(written, p)
	if err == nil {
		return right, nil
	}
	for _, alike := range talk.ByWording(written, names) {
		moves, fault := checkWritten(alike, p)
		if fault == nil {
			return moves, nil
		}
		if len(moves) > len(right) { // the reading that gets furthest names the true fault
			right, err = moves, fault
		}
	}
	return right, err
}

// checkWritten plays written moves, and returns those that were right. Disks may be
// numbered from 1 or, if the first move says so, from 0.
func checkWritten(written []talk.Move, p hanoi.Problem) (moves []hanoi.Move, err error) {
	if len(written) == 0 {
		return nil, harness.Faultf(results.Protocol, "no line of its output names two pegs")
	}
	g, first := game{problem: p, board: hanoi.NewBoard(p)}, 1
	if written[0].Disk == 0 {
		first = 0
	}
	for _, w := range written {
		move := hanoi.NewMove(hanoi.Peg(w.From), hanoi.Peg(w.To))
		disk, err := g.step(move)
		if number := disk - 1 + first; err == nil && w.Disk != talk.NoDisk && w.Disk != number {
			err = harness.Faultf(results.Illegal, "move %d names disk %d, but the disk on top of that peg is %d",
				g.moves, w.Disk, number)
		}
		if err != nil {
			return moves, fmt.Errorf("%w; the line is %.80q", err, w.Line)
		}
		moves = append(moves, move)
	}
	if !g.finished() {
		return moves, g.unfinished()
	}
	return moves, nil
}
