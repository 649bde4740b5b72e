package buckets

import (
	"context"
	"math/bits"

	"github.com/puzzlelab/puzzlelab/strategies/internal/work"
)

// numberTheory counts the simulation's actions without taking them. After x fills
// of the starting bucket, of size s, and y emptyings of the other, of size o, the
// water in hand is x·s - y·o. So the goal g appears at the least x ≥ 1 with
// x·s ≡ g (mod o), and every fill and emptying comes with one pour. Its work is
// the divisions of Euclid's algorithm, which grow as the logarithm of the sizes.
type numberTheory struct {
	work.Counter
	working *Working // nil unless somebody watches
}

// A Working holds the figures on number-theory's way to an answer, as far as it got.
type Working struct {
	Divisions        [][2]int64 // of Euclid's algorithm: the dividend and the divisor
	Divisor, Factor  int64      // factor·s ≡ divisor (mod o)
	Fills, Emptyings uint64     // x and y
	Answer           Answer
}

// WorkOut has number-theory solve a problem, and returns its working.
func WorkOut(p Problem) (w Working) {
	w.Answer = (&numberTheory{working: &w}).solve(p.Started())
	return w
}

// Solve implements Solver.
func (n *numberTheory) Solve(ctx context.Context, p Problem) (Answer, error) {
	if p.Start == Either {
		_, a, err := fromBetterStart(ctx, n, p)
		return a, err
	}
	return n.solve(p), nil
}

func (n *numberTheory) solve(p Problem) Answer {
	s, o, g := p.Size(p.Start), p.Size(p.Start.Other()), p.Goal
	switch {
	case g == s:
		return p.solved(Count{Low: 1}, s, 0)
	case g == o:
		return p.solved(Count{Low: 2}, s, o)
	case g > max(s, o):
		return Answer{}
	}
	divisor, inverse := n.euclid(s, o)
	if g%divisor != 0 {
		return Answer{}
	}
	// The products below need 128 bits.
	period := uint64(o / divisor)
	high, low := bits.Mul64(uint64(g/divisor), uint64(inverse))
	x := bits.Rem64(high, low, period)
	if x == 0 {
		x = period
	}
	high, low = bits.Mul64(x, uint64(s))
	low, borrow := bits.Sub64(low, uint64(g), 0)
	y, _ := bits.Div64(high-borrow, low, uint64(o))
	if n.working != nil {
		n.working.Fills, n.working.Emptyings = x, y
	}
	if g < s { // the goal is left behind by a pour, before the last emptying
		return p.solved(twice(x+y-1), g, o)
	}
	return p.solved(twice(x+y), 0, g)
}

func twice(n uint64) Count { return Count{High: n >> 63, Low: n << 1} }

// euclid returns the greatest common divisor of s and o, and a factor that is not
// negative with factor·s ≡ divisor (mod o).
func (n *numberTheory) euclid(s, o int64) (divisor, factor int64) {
	a, b := s, o
	factor, next := int64(1), int64(0)
	var divisions int64
	for ; b != 0; divisions++ {
		if n.working != nil {
			n.working.Divisions = append(n.working.Divisions, [2]int64{a, b})
		}
		factor, next = next, factor-a/b*next // never beyond ±o, so no overflow
		a, b = b, a%b
	}
	n.Add(divisions)
	n.Hold(1)
	if factor < 0 {
		factor += o / a
	}
	if n.working != nil {
		n.working.Divisor, n.working.Factor = a, factor
	}
	return a, factor
}
