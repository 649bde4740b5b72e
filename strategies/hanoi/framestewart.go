package hanoi

// bestSplit is the Frame-Stewart algorithm (1941): try every number of disks to set
// aside, and take the best. That is proved to be the shortest solution on four
// pegs (Bousch, 2014), and only presumed to be on more.
func bestSplit(disks int, moves func(aside int) float64) int {
	best := 1
	for aside := 2; aside < disks; aside++ {
		if moves(aside) < moves(best) {
			best = aside
		}
	}
	return best
}
