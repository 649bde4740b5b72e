package hanoi

import "fmt"

// This file says what is known of the solvers' work and space, so that they need not count it.

func doubling(int) string { return "2^n" }

func everyPosition(pegs int) string { return fmt.Sprintf("%d^n", pegs) }

// bestSplitLaw leaves out a factor that grows more slowly than n.
func bestSplitLaw(pegs int) string {
	factorial := int64(1)
	for i := 2; i <= pegs-2; i++ {
		factorial *= int64(i)
	}
	switch pegs {
	case 3:
		return "2^n"
	case 4:
		return "2^√(2n)"
	}
	return fmt.Sprintf("2^((%dn)^(1/%d))", factorial, pegs-2)
}

// evenSplitLaw follows from the tallest tower that is left to three pegs.
func evenSplitLaw(pegs int) string {
	if pegs == 3 {
		return "2^n"
	}
	return fmt.Sprintf("2^(n/%d)", 1<<(pegs-3))
}

// framesToLargest counts a call for each disk up to the largest that must move, and one for no disks.
func framesToLargest(p Problem) int64 { return int64(largestDiffering(p)) + 1 }

func onePerDisk(p Problem) int64 { return int64(p.Disks()) }

func justOne(Problem) int64 { return 1 }

func blockMoves(p Problem) int64 { return 6 << min(p.Disks(), blockDisks) }

// frames returns the depth of the calls that follow the plan.
func (rule splitRule) frames(p Problem) int64 {
	tower := func(disks int) int64 { return 1 + int64(disks) + 1 } // it hands the tower to moveTower
	return measure(rule, p, tower, func(aside, rest int64) int64 { return 1 + max(aside, rest) })
}
