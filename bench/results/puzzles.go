package results

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
)

// This file has what the released format knows of the built-in puzzles. A document
// may hold any other puzzle too.

// The built-in puzzles.
const (
	Numberley = "numberley"
	Hanoi     = "hanoi"
	Buckets   = "buckets"
)

// Puzzles lists the built-in puzzles in the order in which they are shown.
func Puzzles() []string { return []string{Numberley, Hanoi, Buckets} }

// ComparePuzzles orders puzzles as they are shown: the built-in ones, then the others by name.
func ComparePuzzles(a, b string) int {
	place := func(name string) int { return slices.Index(append(Puzzles(), name), name) }
	return cmp.Or(place(a)-place(b), cmp.Compare(a, b))
}

// Series returns the name of the set of workloads that differ from this one only
// in size, and the size. The name is "" for a workload that stands alone.
func (p Params) Series() (name string, size float64) {
	switch {
	case p.Sample > 0:
	case p.Pairs:
		return "pairs", float64(p.Disks)
	case p.Disks > 0:
		return fmt.Sprintf("pegs=%d", p.Pegs), float64(p.Disks)
	case p.Growth > 0:
		return "growth", float64(p.Size)
	case p.Size > 0:
		return cmp.Or(p.Settings, "sizes"), float64(p.Size)
	}
	return "", 0
}

// fit reports whether the params have what their puzzle needs.
func (p Params) fit(puzzle string) bool {
	switch puzzle {
	case Numberley:
		return p.Rules.Length > 0
	case Hanoi:
		return p.Disks > 0 && p.Disks <= 1000 && p.Pegs >= 3 && p.Pegs <= 26
	case Buckets:
		return p.MaxSize > 0 || p.Growth > 0 && p.Size > 0 || p.Cases != ""
	}
	return true
}

// validateByRules checks a score against what its puzzle's rules imply.
func (e *Entry) validateByRules() error {
	if (e.Puzzle == Numberley || e.Puzzle == Hanoi) && e.Solved < e.Instances {
		return fmt.Errorf("it solved %d of %d instances", e.Solved, e.Instances)
	}
	if e.Puzzle == Numberley && (e.Worst.Cmp(big.NewInt(maxGuesses)) > 0 || e.Histogram[0].Value.Sign() == 0) {
		return fmt.Errorf("its games take from %v to %v guesses", e.Histogram[0].Value, e.Worst)
	}
	return nil
}
