package main

import (
	"bytes"
	"slices"
)

// This file has the three bounds on the total of a cell. Each is given maxCells, the most cells that any guess can
// make of it besides the win.

// cellsNeed reports whether the totals of some cells add up to at least a number, with each at the best of its bounds.
func (p *proof) cellsNeed(cells []set, need, maxCells int) bool {
	cheapestFirst := []func(cell set, maxCells int) int{floorBound, p.smallCellBound, p.lemmaBound}
	var best [256]int // for each cell
	sum := 0
	for _, bound := range cheapestFirst {
		for i, cell := range cells {
			if sum >= need {
				return true
			}
			better := max(best[i], bound(cell, maxCells))
			sum += better - best[i]
			best[i] = better
		}
	}
	return sum >= need
}

// floorBound holds because the first guess finds at most one secret, the second one for each cell, and so on.
func floorBound(cell set, maxCells int) (total int) {
	found := 1 // with the next guess, at most
	for left := len(cell); left > 0; {
		total += left // each secret that is left takes that guess
		left -= found
		found *= max(maxCells, 1)
	}
	return total
}

// maxSmallCell is the largest cell for which smallCellBound is worth its time.
const maxSmallCell = 20

// smallCellBound counts the cells that each of a cell's secrets makes as a guess, and assumes the best of any other.
func (p *proof) smallCellBound(cell set, maxCells int) int {
	m := len(cell)
	if m < 3 || m > maxSmallCell {
		return 0
	}
	afterSecrets, _ := p.boundsByCellCount(cell, cell)
	afterOtherGuess := 3*m - min(m, maxCells)
	return min(slices.Min(afterSecrets), afterOtherGuess)
}

// boundsByCellCount returns a bound on the total of a set after each guess, and the most cells that one makes besides
// the win. A cell of m secrets takes at least 2m - 1. So on n secrets a guess with k such cells takes 3n - k, or 2
// less if it can win.
func (p *proof) boundsByCellCount(s, guesses set) (bounds []int, maxCells int) {
	rows := make([][]byte, len(s))
	for i, secret := range s {
		rows[i] = p.replies[secret]
	}
	bounds = make([]int, len(guesses))
	for i, guess := range guesses {
		var occurs [256]byte // 1 for each reply that does
		for _, row := range rows {
			occurs[row[guess]] = 1
		}
		wins := int(occurs[0])
		cells := bytes.Count(occurs[1:], []byte{1})
		bounds[i] = 3*len(s) - cells - 2*wins
		maxCells = max(maxCells, cells)
	}
	return bounds, maxCells
}

// lemmaBound returns the most that a lemma says of a cell, or of an image of it.
func (p *proof) lemmaBound(cell set, _ int) (total int) {
	cellMarks := p.mark(cell, nil)
	for _, l := range p.byMark[cellMarks[wholeSet]] {
		if l.needs > total && p.isImage(cell, p.secretsAfter(l.history), cellMarks) {
			total = l.needs
		}
	}
	return total
}
