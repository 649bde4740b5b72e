package guessers

// squaredSize, taken as a [SumOf], is the expected-size rule (Irving, 1978). The
// secret is in a cell with probability size/n, and then size candidates are
// left, so the number left on average is the sum of size², divided by n.
func squaredSize(size int) int64 { return int64(size) * int64(size) }
