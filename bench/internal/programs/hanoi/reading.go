package hanoi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/hanoi/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// This file chooses how to read a program, from what it prints for the trial towers.

func noMovesAdvice() session.Advice {
	return session.Advice{
		Finding: "No moves were found in what it prints for small towers.",
		Remedy: "If it names its pegs in a way of its own, give the names with --peg-names SOURCE,SPARE,TARGET; " +
			"if it asks for more than the disks, answer with --intro.",
	}
}

func ignoresInputAdvice() session.Advice {
	return session.Advice{
		Finding: "It ignores its input, and prints the same moves for any number of disks.",
		Remedy:  "If it has a function that takes the number, run that with --function FILE:NAME.",
		Cause:   outside.ErrWantsFunction,
	}
}

// A triedReading is one way to read a program, and how that went on the trial towers.
type triedReading struct {
	talk.Reading
	skipped []printed.Doubt // on a line that looks just like a move, and that it leaves out

	solved       int // towers of several disks
	solvedSingle int // 1 if it solves the tower of one disk, as any move does
	doubted      int // towers
	legalMoves   int
	readMoves    int
}

func tryReading(candidate talk.Reading, outputs []string, pegs int) triedReading {
	r := triedReading{Reading: candidate}
	for i, output := range outputs {
		disks := i + 1
		tower, _ := hanoi.Tower(disks, pegs)
		claim := r.Read(output, disks)
		checked := checkMoves(claim.Moves, tower)
		r.legalMoves += len(checked.moves)
		r.readMoves += len(claim.Moves)
		if len(claim.Doubts) > 0 {
			r.doubted++
		}
		if checked.err == nil && disks > 1 {
			r.solved++
		} else if checked.err == nil {
			r.solvedSingle = 1
		}
		if claim.Skips && r.skipped == nil {
			const why = "it would be right if lines like this were no moves"
			r.skipped = []printed.Doubt{{Why: why, Line: claim.Doubts[0].Line}}
		}
	}
	return r
}

// rank returns the figures by which readings are compared, the most important first. More is better.
func (r triedReading) rank() []int {
	sureness := 0
	if r.legalMoves > 0 {
		sureness = talk.MaxTrialDisks + 1 - r.doubted
	}
	return []int{r.solved, sureness, r.solvedSingle, r.legalMoves, r.readMoves}
}

// A chosenReading is the one by which all of a program's towers are judged.
type chosenReading struct {
	triedReading
	areNamesGiven bool
	ifFailing     []printed.Doubt // on lines without which the program would be right
}

// chooseReading completes a dialogue from the outputs on the trial towers. See session.Survey.
func chooseReading(d *session.Dialogue, outputs []string, pegs int) (chosenReading, session.Merit) {
	best := chosenReading{areNamesGiven: d.PegNames != ""}
	allTowers := len(outputs) - 1
	for candidate := range talk.Readings(outputs, pegs, pegNames(d.Hints)) {
		r := tryReading(candidate, outputs, pegs)
		// One that leaves lines out must solve some tower, and may never leave out what looks just like a move.
		isEligible := r.skipped == nil && (r.IsPlain || r.solved > 0)
		if r.skipped != nil && r.solved == allTowers {
			best.ifFailing = r.skipped
		}
		if isEligible && (best.Names == nil || slices.Compare(r.rank(), best.rank()) > 0) {
			best.triedReading = r
		}
		if best.solved == allTowers && best.doubted == 0 {
			break
		}
	}
	d.PegNames = cmp.Or(d.PegNames, strings.Join(best.Names, ","))
	merit := session.Merit{IsEnough: best.solved == allTowers}
	switch {
	case strings.Join(outputs, "") == "":
		d.Advice = noMovesAdvice()
	case best.readMoves == 0:
		d.Advice, merit.Points = noMovesAdvice(), 1
	case best.findsAsManyMovesInAll(outputs):
		d.Advice, merit.Points = ignoresInputAdvice(), 2
	default:
		merit.Points = 3 + best.solved
	}
	return best, merit
}

func (r triedReading) findsAsManyMovesInAll(outputs []string) bool {
	lengths := map[int]bool{}
	for i, output := range outputs {
		lengths[len(r.Read(output, i+1).Moves)] = true
	}
	return len(lengths) == 1
}
