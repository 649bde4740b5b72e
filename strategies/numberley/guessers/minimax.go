package guessers

// cellSize, taken as a [MaxOf], is the minimax rule (Knuth, 1977): fear the worst
// reply, and choose the guess whose largest cell is smallest.
func cellSize(size int) int64 { return int64(size) }
