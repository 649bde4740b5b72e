package hanoi

import (
	"math/big"
	"slices"
)

// With four pegs or more there is one natural plan: set the top disks aside on a
// spare peg, move the rest without using that peg, and bring the top disks back.
//
// A splitRule says how many of two or more disks to set aside, given the moves that
// the plan would take for each choice.
type splitRule func(disks int, moves func(aside int) float64) int

// plan returns the rule's choice by pegs and disks. Its costs are floats so that
// hopeless choices cannot overflow; any that could be the least is a whole number
// below 2^53, and so exact.
func (rule splitRule) plan(p Problem) (aside [][]int) {
	aside = make([][]int, p.Pegs+1)
	var fewerPegs []float64
	for pegs := 3; pegs <= p.Pegs; pegs++ {
		aside[pegs] = make([]int, p.Disks()+1)
		cost := make([]float64, p.Disks()+1)
		for disks := 1; disks <= p.Disks(); disks++ {
			if pegs == 3 || disks == 1 {
				aside[pegs][disks], cost[disks] = disks-1, 2*cost[disks-1]+1
				continue
			}
			moves := func(aside int) float64 { return 2*cost[aside] + fewerPegs[disks-aside] }
			aside[pegs][disks] = rule(disks, moves)
			cost[disks] = moves(aside[pegs][disks])
		}
		fewerPegs = cost
	}
	return aside
}

// solve follows the plan. Its steps are calls.
func (rule splitRule) solve(p Problem, out *Stream) (steps int64) {
	plan := rule.plan(p)
	var move func(disks int, from, to Peg, spares []Peg)
	move = func(disks int, from, to Peg, spares []Peg) {
		if disks == 1 || len(spares) == 1 {
			steps += moveTower(disks, from, to, spares[0], out)
			return
		}
		steps++
		aside := plan[len(spares)+2][disks]
		parking := spares[0]
		others := slices.Clip(spares[1:])
		move(aside, from, parking, append(others, to))
		move(disks-aside, from, to, others)
		move(aside, parking, to, append(others, from))
	}
	var spares []Peg
	for peg := 1; peg < p.Pegs-1; peg++ {
		spares = append(spares, Peg(peg))
	}
	move(p.Disks(), A, Peg(p.Pegs-1), spares)
	return steps
}

// measure works out a figure for the plan, from that of a tower on three pegs and from those of the two parts of a
// split.
func measure[T any](rule splitRule, p Problem, tower func(disks int) T, split func(aside, rest T) T) T {
	plan, known := rule.plan(p), map[[2]int]T{}
	var of func(disks, pegs int) T
	of = func(disks, pegs int) T {
		if disks == 1 || pegs == 3 {
			return tower(disks)
		}
		key, aside := [2]int{disks, pegs}, plan[pegs][disks]
		if _, ok := known[key]; !ok {
			known[key] = split(of(aside, pegs), of(disks-aside, pegs-1))
		}
		return known[key]
	}
	return of(p.Disks(), p.Pegs)
}

// moves counts the plan's moves exactly.
func (rule splitRule) moves(p Problem) *big.Int {
	return measure(rule, p, towerMoves, func(aside, rest *big.Int) *big.Int { return sum(aside, rest, aside) })
}
