package trace

import (
	"fmt"
	"math/big"

	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

// Buckets returns the trace of a built-in solver.
func Buckets(name string, p buckets.Problem) (Trace, error) {
	switch name {
	case "bfs":
		return bucketSearch(p)
	case "number-theory":
		return Trace{Root: numberTheory(p)}, nil
	}
	return Trace{}, noTrace(name, "bfs", "number-theory")
}

func bucketSearch(p buckets.Problem) (Trace, error) {
	next := func(from buckets.Levels) (reached []buckets.Levels) {
		for _, verb := range []buckets.Verb{buckets.Fill, buckets.Empty, buckets.Pour} {
			for _, bucket := range []buckets.Bucket{p.Start, p.Start.Other()} {
				if to, err := p.Apply(from, buckets.Action{Verb: verb, Bucket: bucket}); err == nil {
					reached = append(reached, to)
				}
			}
		}
		return reached
	}
	root, states, ok := spread(buckets.Levels{}, next,
		func(l buckets.Levels) bool { return l[0] == p.Goal || l[1] == p.Goal }, func(l buckets.Levels) string { return fmt.Sprintf("(%d,%d)", l[0], l[1]) })
	if !ok {
		return Trace{}, tooLong("smaller buckets, or number-theory")
	}
	return Trace{Root: root, ByLevels: true, Notes: []string{
		fmt.Sprintf("Each level has the states, as the litres in one and in two, that so many actions first reach. It reaches %d; * marks one with the goal.", states),
	}}, nil
}

func numberTheory(p buckets.Problem) *Step {
	s, o, g := p.Size(p.Start), p.Size(p.Start.Other()), p.Goal
	root := &Step{Text: fmt.Sprintf("The starting bucket holds s = %d, the other o = %d, and the goal is g = %d.", s, o, g)}
	switch {
	case g == s:
		root.add("g = s, so one filling does it: actions = 1")
	case g == o:
		root.add("g = o, so both are filled: actions = 2")
	case g > max(s, o):
		root.add("g fits neither bucket: it is impossible")
	default:
		addFormula(root, big.NewInt(s), big.NewInt(o), big.NewInt(g))
	}
	return root
}

func addFormula(root *Step, s, o, g *big.Int) {
	euclid := root.add("Euclid's algorithm finds the greatest common divisor d of s and o:")
	d, rest := s, o
	for rest.Sign() != 0 {
		quotient, remainder := new(big.Int).QuoRem(d, rest, new(big.Int))
		euclid.add("%v = %v × %v + %v", d, quotient, rest, remainder)
		d, rest = rest, remainder
	}
	if new(big.Int).Mod(g, d).Sign() != 0 {
		root.add("d = %v does not divide g: it is impossible", d)
		return
	}
	one, factor, period := big.NewInt(1), new(big.Int), new(big.Int).Div(o, d)
	new(big.Int).GCD(factor, nil, s, o)
	root.add("So d = %v, and the same divisions give %v × s ≡ d (mod o).", d, factor.Mod(factor, period))
	x := new(big.Int).Div(g, d)
	x.Mul(x, factor).Sub(x, one).Mod(x, period).Add(x, one)
	y := new(big.Int).Mul(x, s)
	y.Sub(y, g).Div(y, o)
	root.add("The least x ≥ 1 with x × s ≡ g (mod o) is x = %v: so often the starting bucket is filled.", x)
	root.add("y = (x × s - g) / o = %v: so often the other runs full.", y)
	rounds := new(big.Int).Add(x, y)
	if g.Cmp(s) < 0 {
		root.add("g < s, so a pour leaves the goal behind before the last emptying: actions = 2(x + y - 1) = %v", rounds.Sub(rounds, one).Lsh(rounds, 1))
	} else {
		root.add("g > s, so the goal gathers in the other bucket: actions = 2(x + y) = %v", rounds.Lsh(rounds, 1))
	}
}
