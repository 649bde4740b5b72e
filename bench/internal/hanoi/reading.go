package hanoi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/hanoi/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/printed"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// This file chooses how to read a program, and referees what is read.

const (
	noMovesAdvice = "No moves were found in what it prints for small towers. If it names its pegs in a way of its " +
		"own, give the names with --peg-names SOURCE,SPARE,TARGET; if it asks for more than the disks, answer with --intro."
	ignoresInputAdvice = "It ignores its input, and prints the same moves for any number of disks. If it has a " +
		"function that takes the number, run that with --function FILE:NAME."
)

// A reading is how a program is read, and how that went on the trial towers.
type reading struct {
	talk.Reading
	namesGiven     bool
	skipped        []printed.Doubt // on lines that look just like moves, without which it would be right
	solved, doubts int             // towers of several disks; any towers
	movesOne       int             // 1 if it solves the tower of one disk
	legal, read    int             // moves
}

// isBetter says which reading to take. One that leaves lines out must solve more towers to be better.
func (r reading) isBetter(other reading) bool {
	sure := func(r reading) int { return min(r.legal, 1) * (talk.MostTrialDisks + 1 - r.doubts) }
	return slices.Compare([]int{r.solved, sure(r), r.movesOne, r.legal, r.read},
		[]int{other.solved, sure(other), other.movesOne, other.legal, other.read}) > 0
}

// chooseReading completes a dialogue from the outputs on the trial towers. See session.Survey.
func chooseReading(d *outside.Dialogue, outputs []string, pegs int) (merit int, enough bool) {
	var best reading
	var skipped []printed.Doubt
	for candidate := range talk.Readings(outputs, pegs, pegNames(*d)) {
		r := reading{Reading: candidate, namesGiven: d.PegNames != ""}
		for i, output := range outputs {
			tower, _ := hanoi.Tower(i+1, pegs)
			claim := r.Read(output, i+1)
			moves, _, err := checkMoves(claim.Moves, tower)
			r.legal, r.read, r.doubts = r.legal+len(moves), r.read+len(claim.Moves), r.doubts+min(len(claim.Doubts), 1)
			if err == nil && i > 0 { // any move solves one disk
				r.solved++
			} else if err == nil {
				r.movesOne = 1
			}
			if claim.Skips && r.skipped == nil {
				r.skipped = []printed.Doubt{{Why: "it would be right if lines like this were no moves", Line: claim.Doubts[0].Line}}
			}
		}
		switch {
		case r.skipped != nil && r.solved == len(outputs)-1:
			skipped = r.skipped
		case r.skipped != nil, !r.IsPlain && r.solved == 0:
		case best.Names == nil || r.isBetter(best):
			best = r
		}
		if enough = best.solved == len(outputs)-1; enough && best.doubts == 0 {
			break
		}
	}
	best.skipped = skipped
	d.Reading, d.PegNames = best, cmp.Or(d.PegNames, strings.Join(best.Names, ","))
	lengths := map[int]bool{}
	for i, output := range outputs {
		lengths[len(best.Read(output, i+1).Moves)] = true
	}
	switch {
	case strings.Join(outputs, "") == "":
		d.Advice = noMovesAdvice
	case best.read == 0:
		d.Advice, merit = noMovesAdvice, 1
	case len(lengths) == 1:
		d.Advice, merit = ignoresInputAdvice, 2
	default:
		merit = 3 + best.solved
	}
	return merit, enough
}

// judgeOutput returns the moves in a program's output, or the fault in them. It records what needs review.
func judgeOutput(s *session.Subject, output string, p hanoi.Problem) ([]hanoi.Move, error) {
	r := s.Dialogue.Reading.(reading)
	claim := r.Read(output, p.Disks())
	moves, end, err := checkMoves(claim.Moves, p)
	if s.Doubt(claim.Doubts...); err != nil {
		s.Doubt(r.skipped...)
	}
	if len(moves) < len(claim.Moves) && claim.Moves[len(moves)].Guessed && strings.Contains(err.Error(), "names disk") {
		s.Doubt(printed.Doubt{Why: "a number on this line is taken for the disk", Line: claim.Moves[len(moves)].Line.String()})
	}
	if isTower := strings.Count(string(end), string(end[:1])) == len(end); err != nil && len(moves) == len(claim.Moves) &&
		isTower && end != p.From && !r.namesGiven && r.solved > 0 {
		s.Doubt(printed.Doubt{Why: "its towers end on different pegs, and the lab has taken " + r.Names[p.Pegs-1] + " for the target"})
	}
	return moves, err
}

// checkMoves plays written moves, and returns those that were right and the position after them. Disks may be
// numbered from 1 or from 0, and from the top or from the bottom, as the first move shows.
func checkMoves(written []talk.Move, p hanoi.Problem) (moves []hanoi.Move, end hanoi.Position, err error) {
	if len(written) == 0 {
		return nil, p.From, harness.Faultf(results.Protocol, "no line of its output is read as a move")
	}
	g, top, downward := game{problem: p, board: hanoi.NewBoard(p)}, 1, 1
	switch first := written[0].Disk; {
	case first == 0:
		top = 0
	case first > 1 && (first == p.Disks() || first == p.Disks()-1), first == 1 && p.Disks() == 2 && len(written) > 1 && written[1].Disk == 0:
		top, downward = first, -1
	}
	for _, w := range written {
		if named := 1 + (w.Disk-top)*downward; w.From == talk.Unsaid {
			w.From = int(g.position().Peg(min(max(named, 1), p.Disks())))
		}
		move := hanoi.NewMove(hanoi.Peg(w.From), hanoi.Peg(w.To))
		disk, err := g.step(move)
		if number := top + (disk-1)*downward; err == nil && w.Disk != talk.Unsaid && w.Disk != number {
			err = harness.Faultf(results.Illegal, "move %d names disk %d, but the disk on top of that peg is %d",
				g.moves, w.Disk, number)
		}
		if err != nil {
			return moves, g.position(), fmt.Errorf("%w; the line is %v", err, w.Line)
		}
		moves = append(moves, move)
	}
	if !g.finished() {
		err = g.unfinished()
	}
	return moves, g.position(), err
}
