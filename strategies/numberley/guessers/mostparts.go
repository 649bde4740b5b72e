package guessers

// minusOne, taken as a [SumOf], is the most-parts rule (Kooi, 2005): each cell
// lowers the score by one, whatever its size, so the most cells win.
func minusOne(int) int64 { return -1 }
