package talk

import (
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// This file reads a program that prints the towers after each move, and no moves.

// list matches the disks on a peg: in brackets, or after the peg's name and a colon.
var list = lazy.Regexp(`\[([\d, ]*)\]|^\W*(?:\pL+ ?)?\w ?[:|]([\d,| ]*)$`)

// listsIn returns the disks on each peg that a line shows.
func listsIn(line printed.Line) [][]int64 {
	return lists.Map(list().FindAllStringSubmatch(line.Text, -1), func(m []string) []int64 {
		return lists.Map(printed.Split(m[1]+m[2]).Tokens, printed.Token.Number)
	})
}

// readTowers returns the moves that lead from each picture to the next. A picture lists the pegs in the
// alphabetical order of their names.
func (r Reading) readTowers(lines []printed.Line, disks int) (c Claim) {
	columns := slices.Sorted(slices.Values(r.Names))
	before := make([]int, disks)
	var picture [][]int64
	hasBrackets := func(l printed.Line) bool { return strings.Contains(l.Text, "[") }
	inBrackets := slices.ContainsFunc(lines, hasBrackets)
	for _, line := range lines {
		if f := r.formOf([]printed.Line{line}); f.isMove() && !f.isRemark && c.Doubts == nil {
			c.Doubts = []printed.Doubt{{Why: mayBeAMove, Line: line.String()}}
		}
		if !hasBrackets(line) && (inBrackets || line.Has("step", "move", "moves", "steps")) {
			continue // a heading, as in "Step 1:"
		}
		for _, peg := range listsIn(line) {
			picture = append(picture, peg)
			if len(picture) < len(columns) {
				continue
			}
			sizes := slices.Sorted(slices.Values(slices.Concat(picture...)))
			if len(sizes) > disks { // zeros fill up the pegs
				sizes = slices.DeleteFunc(sizes, func(size int64) bool { return size == 0 })
			}
			var moved []Move
			for disk, size := range sizes[:min(len(sizes), disks)] {
				column := slices.IndexFunc(picture, func(peg []int64) bool { return slices.Contains(peg, size) })
				if to := slices.Index(r.Names, columns[column]); to != before[disk] {
					moved = append(moved, Move{From: before[disk], To: to, Disk: disk + 1, Line: line})
					before[disk] = to
				}
			}
			isStart := len(moved) == 0 && len(c.Moves) == 0
			if len(sizes) != disks || len(slices.Compact(sizes)) != disks || len(moved) != 1 && !isStart {
				c.Doubts = []printed.Doubt{
					{Why: "the towers that end here are not one move on from the last", Line: line.String()},
				}
			}
			if len(moved) > 1 {
				return c
			}
			c.Moves, picture = append(c.Moves, moved...), nil
		}
	}
	return c
}
