package hanoi

import (
	"errors"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	referee "github.com/puzzlelab/puzzlelab/bench/internal/hanoi"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/hanoi/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// This file has the referee play what is read in a program's output.

// judge returns the moves in an output that keep the rules, and any fault. It records what needs review.
func (r chosenReading) judge(program *session.Base, output string, p hanoi.Problem) ([]hanoi.Move, error) {
	claim := r.Read(output, p.Disks())
	checked := checkMoves(claim.Moves, p)
	program.Doubt(claim.Doubts...)
	if checked.err == nil {
		return checked.moves, nil
	}
	program.Doubt(r.ifFailing...)
	if errors.Is(checked.err, errWrongDisk) {
		if wrong := claim.Moves[len(checked.moves)]; wrong.Guessed {
			program.Doubt(printed.Doubt{Why: "a number on this line is taken for the disk", Line: wrong.Line.String()})
		}
	}
	isTower := strings.Trim(string(checked.end), string(checked.end[:1])) == ""
	endsOnOtherPeg := len(checked.moves) == len(claim.Moves) && isTower && checked.end != p.From
	if endsOnOtherPeg && !r.areNamesGiven && r.solved > 0 {
		target := r.Names[p.Pegs-1]
		program.Doubt(printed.Doubt{
			Why: "its towers end on different pegs, and the lab has taken " + target + " for the target",
		})
	}
	return checked.moves, checked.err
}

// errWrongDisk is the cause of the failure of a legal move that names another disk than the one that it moves.
var errWrongDisk = errors.New("a move names the wrong disk")

// checkedMoves are the moves that were right, the position after them, and the fault that followed, if any.
type checkedMoves struct {
	moves []hanoi.Move
	end   hanoi.Position
	err   error
}

// A numbering says what a program calls the disks.
type numbering struct {
	smallest int // the number of that disk
	step     int // to the number of the next: 1 or -1
}

// numberingOf goes by the first move. Disks may be numbered from 1 or from 0, and from the top or from the bottom.
func numberingOf(written []talk.Move, disks int) numbering {
	first := written[0].Disk
	startsWithLast := first > 1 && (first == disks || first == disks-1)
	countsDownToZero := first == 1 && disks == 2 && len(written) > 1 && written[1].Disk == 0
	switch {
	case first == 0:
		return numbering{0, 1}
	case startsWithLast || countsDownToZero:
		return numbering{first, -1}
	}
	return numbering{1, 1}
}

func (n numbering) numberOf(disk int) int { return n.smallest + (disk-1)*n.step }
func (n numbering) diskOf(number int) int { return 1 + (number-n.smallest)*n.step }

// checkMoves plays written moves until one is wrong.
func checkMoves(written []talk.Move, p hanoi.Problem) checkedMoves {
	if len(written) == 0 {
		return checkedMoves{nil, p.From, harness.Faultf(results.Protocol, "no line of its output is read as a move")}
	}
	replay := referee.NewReplay(p)
	numbers := numberingOf(written, p.Disks())
	var moves []hanoi.Move
	for i, w := range written {
		from := hanoi.Peg(w.From)
		if w.From == talk.Unsaid {
			from = replay.Position().Peg(min(max(numbers.diskOf(w.Disk), 1), p.Disks()))
		}
		move := hanoi.NewMove(from, hanoi.Peg(w.To))
		disk, err := replay.Step(move)
		if err == nil && w.Disk != talk.Unsaid && w.Disk != numbers.numberOf(disk) {
			err = harness.WithCause(harness.Faultf(results.Illegal,
				"move %d names disk %d, but the disk on top of that peg is %d", i+1, w.Disk, numbers.numberOf(disk)),
				errWrongDisk)
		}
		if err != nil {
			return checkedMoves{moves, replay.Position(), fmt.Errorf("%w; the line is %v", err, w.Line)}
		}
		moves = append(moves, move)
	}
	return checkedMoves{moves, replay.Position(), replay.Finish()}
}
