// Package hanoi defines the Tower of Hanoi and its solvers, one to a file.
//
// Disks of different sizes lie on pegs. A move takes the top disk of one peg to
// another, never onto a smaller disk. A [Problem] asks for the moves from one
// [Position] to another, and a [Solver] puts them into a [Stream].
package hanoi

import (
	"fmt"
	"strings"
)

// The largest problems that can be posed.
const (
	MaxDisks = 1000
	MaxPegs  = 16
)

// A Peg is numbered from 0, and named from A.
type Peg uint8

// The pegs of the classic tower.
const (
	A Peg = iota
	B
	C
)

// String returns the peg's letter.
func (p Peg) String() string { return string(rune('A' + int(p))) }

// third returns the peg, of three, that is neither a nor b.
func third(a, b Peg) Peg { return A + B + C - a - b }

// A Move takes the top disk from one peg to another.
type Move uint8

// NewMove returns the move between two pegs, each below MaxPegs.
func NewMove(from, to Peg) Move { return Move(from<<4 | to&15) }

// From returns the peg that the disk leaves.
func (m Move) From() Peg { return Peg(m >> 4) }

// To returns the peg that the disk goes to.
func (m Move) To() Peg { return Peg(m & 15) }

// String returns the two pegs, as in "AC".
func (m Move) String() string { return m.From().String() + m.To().String() }

// ParseMove reads two letters from A to P, in either case.
func ParseMove(text string) (Move, error) {
	if len(text) == 2 {
		const lowerCase = 0x20 // the bit that sets it apart
		from, to := Peg(text[0]|lowerCase-'a'), Peg(text[1]|lowerCase-'a')
		if from < MaxPegs && to < MaxPegs {
			return NewMove(from, to), nil
		}
	}
	return 0, fmt.Errorf("%.40q is not a move: write the two pegs, as in AC", text)
}

// A Position gives each disk's peg as a capital letter, smallest disk first.
type Position string

// Peg returns the peg of a disk. The smallest disk is 1.
func (p Position) Peg(disk int) Peg { return Peg(p[disk-1] - 'A') }

func allOn(peg Peg, disks int) Position { return Position(strings.Repeat(peg.String(), disks)) }

// A Problem asks for the way from one position to another.
type Problem struct {
	Pegs     int
	From, To Position
}

// Tower returns the problem of moving all disks from the first peg to the last.
func Tower(disks, pegs int) (Problem, error) {
	if err := checkSize(disks, pegs); err != nil {
		return Problem{}, err
	}
	return Problem{pegs, allOn(A, disks), allOn(Peg(pegs-1), disks)}, nil
}

func checkSize(disks, pegs int) error {
	if disks < 1 || disks > MaxDisks {
		return fmt.Errorf("%d disks is out of range: use 1 to %d", disks, MaxDisks)
	}
	if pegs < 3 || pegs > MaxPegs {
		return fmt.Errorf("%d pegs is out of range: use 3 to %d", pegs, MaxPegs)
	}
	return nil
}

// Disks returns the number of disks.
func (p Problem) Disks() int { return len(p.From) }

// Validate returns an error if the problem cannot be posed.
func (p Problem) Validate() error {
	if err := checkSize(p.Disks(), p.Pegs); err != nil {
		return err
	}
	for _, position := range []Position{p.From, p.To} {
		for _, letter := range position {
			if letter < 'A' || letter >= 'A'+rune(p.Pegs) {
				return fmt.Errorf("the position %.40q names %q, but the pegs are A to %s",
					position, letter, Peg(p.Pegs-1))
			}
		}
	}
	if len(p.From) != len(p.To) {
		return fmt.Errorf("the positions have %d and %d disks: give each a letter for every disk",
			len(p.From), len(p.To))
	}
	return nil
}

// A Kind is a set of sorts of problem.
type Kind int

// The sorts of problem.
const (
	Classic          Kind = 1 << iota // a tower on three pegs
	ManyPegs                          // a tower on four or more
	Pair                              // other positions on three pegs
	PairWithManyPegs                  // other positions on four or more

	AnyKind = Classic | ManyPegs | Pair | PairWithManyPegs
)

// Kind returns the sort of a valid problem.
func (p Problem) Kind() Kind {
	tower := p.From == allOn(A, p.Disks()) && p.To == allOn(Peg(p.Pegs-1), p.Disks())
	switch {
	case tower && p.Pegs == 3:
		return Classic
	case tower:
		return ManyPegs
	case p.Pegs == 3:
		return Pair
	}
	return PairWithManyPegs
}
