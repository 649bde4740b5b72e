package hanoi

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/process"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// newPlayer returns the strategy that starts a player for each tower.
func newPlayer(s outside.Strategy, pegs int) (hanoi.Strategy, error) {
	err := valuesOf(1, pegs).Check("intro", s.Dialogue.Intro)
	if names := pegNames(s.Dialogue); err == nil && names != nil && (len(names) != pegs || slices.Contains(names, "") || len(slices.Compact(slices.Sorted(slices.Values(names)))) != pegs) {
		err = fmt.Errorf("--peg-names %.60q must have %d different names, the source first and the target last, as in A,B,C", s.Dialogue.PegNames, pegs)
	}
	memo := new(process.Memo)
	return hanoi.Strategy{
		Name: s.Name, Description: "a player", Suits: hanoi.Classic | hanoi.ManyPegs,
		New:   func() hanoi.Solver { return &player{process.NewPlayer(s), pegs, memo} },
		Limit: 1 << 20, Estimate: roughMoves, // its output must fit in memory
	}, err
}

func valuesOf(disks, pegs int) outside.Values {
	return outside.Values{"disks": strconv.Itoa(disks), "pegs": strconv.Itoa(pegs)}
}

func pegNames(d outside.Dialogue) (names []string) {
	for name := range strings.SplitSeq(d.PegNames, ",") {
		names = append(names, strings.TrimSpace(name))
	}
	if d.PegNames == "" {
		return nil
	}
	return names
}

type player struct {
	*process.Player
	pegs int
	memo *process.Memo
}

// Start implements harness.Program.
func (p *player) Start(ctx context.Context) error { return p.Prepare(ctx, p.memo, p.findDialogue) }

// sampleDisks is the tower from whose solution a player's names for the pegs are learnt.
const sampleDisks = 3

func (p *player) findDialogue(ctx context.Context) (d outside.Dialogue, advice string) {
	d = p.Dialogue
	d.Intro = cmp.Or(d.Intro, new("{disks}"))
	tower, _ := hanoi.Tower(sampleDisks, p.pegs)
	try := func(d outside.Dialogue) (outside.Dialogue, bool) {
		var text string
		_ = p.Play(ctx, process.Setup{Dialogue: d, Values: valuesOf(sampleDisks, p.pegs)}, func(g *process.Game) (err error) {
			text, err = g.Finish()
			return err
		})
		if d.PegNames != "" {
			_, err := solutionIn(text, pegNames(d), tower)
			return d, err == nil
		}
		names, solved := learnPegNames(text, tower)
		d.PegNames = strings.Join(names, ",")
		return d, solved
	}
	found, solved := try(d)
	if !solved && !strings.Contains(strings.Join(p.Words, " "), "{disks}") {
		d.Arguments = []string{"{disks}"}
		if other, solved := try(d); solved {
			return other, ""
		}
	}
	if !solved && p.Dialogue.PegNames == "" {
		advice = fmt.Sprintf("No names for the pegs make a solution of what it prints for %d disks, so %s are assumed. "+
			"Give others with --peg-names SOURCE,SPARE,TARGET, or say what it reads with --intro.", sampleDisks, found.PegNames)
	}
	return found, advice
}

// Solve implements hanoi.Solver.
func (p *player) Solve(ctx context.Context, problem hanoi.Problem, out *hanoi.Stream) error {
	setup := process.Setup{Dialogue: p.Dialogue, Values: valuesOf(problem.Disks(), problem.Pegs), Output: 128 * int(min(roughMoves(problem), 1<<20))}
	var moves []hanoi.Move
	err := p.Play(ctx, setup, func(g *process.Game) error {
		text, err := g.Finish()
		if err != nil {
			return err
		}
		// The referee checks the moves again, but only here is the transcript at hand.
		moves, err = solutionIn(text, pegNames(p.Dialogue), problem)
		return g.Blame(err)
	})
	if err == nil {
		out.PutAll(moves)
	}
	return err
}

// checkWritten plays written moves, and returns those that were right. Disks may be
// numbered from 1 or, if the first move says so, from 0.
func checkWritten(written []writtenMove, p hanoi.Problem) (moves []hanoi.Move, err error) {
	if len(written) == 0 {
		return nil, harness.Faultf(results.Protocol, "no line of its output names two pegs")
	}
	g, first := game{problem: p, board: hanoi.NewBoard(p)}, 1
	if written[0].disk == 0 {
		first = 0
	}
	for _, w := range written {
		disk, err := g.step(w.move)
		if number := disk - 1 + first; err == nil && w.disk != noDisk && w.disk != number {
			err = harness.Faultf(results.Illegal, "move %d names disk %d, but the disk on top of that peg is %d", g.moves, w.disk, number)
		}
		if err != nil {
			return moves, fmt.Errorf("%w; the line is %.80q", err, w.line)
		}
		moves = append(moves, w.move)
	}
	if !g.finished() {
		return moves, g.unfinished()
	}
	return moves, nil
}
