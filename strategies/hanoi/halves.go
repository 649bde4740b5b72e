package hanoi

// evenSplit always sets half the disks aside. It looks like divide and conquer, but
// on four pegs the lower half has only three to move on, so the moves grow as
// 2^(n/2), where the best split's grow as 2^√(2n).
func evenSplit(disks int, _ func(int) float64) int { return disks / 2 }
