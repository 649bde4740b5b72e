package partition

// Parts returns the guesses of a block that make at least the given number of cells, not
// counting the win. The next call reuses the mask.
func (c *Counter) Parts(guesses *List, block, least int) Mask {
	c.countParts(guesses.block(block), min(max(least, 0), len(c.biases)-1))
	return c.parts[:c.words]
}

// PartsOf returns the number of cells for one guess of the block last given to Parts.
func (c *Counter) PartsOf(lane int) int { return c.mostOf(lane/64, 1<<(lane%64)) }

// mostOf returns the most cells among some lanes of a word.
func (c *Counter) mostOf(word int, lanes uint64) (most int) {
	for plane := c.partPlanes; plane > 0; plane-- {
		some := lanes & c.parts[plane*c.words+word]
		bit := (some | -some) >> 63 // 1 unless there are none
		most, lanes = 2*most+int(bit), some|lanes&(bit-1)
	}
	return most
}

// MostParts returns the most cells that a guess of a list makes, not counting the win, but
// no fewer than least. It stops at a guess that makes enough. If among is not nil, only those
// guesses count.
func (c *Counter) MostParts(guesses *List, among Mask, least, enough int) int {
	if least >= enough {
		return least
	}
	for block, reach := range c.Reach(guesses, least+1) {
		if least >= min(reach, enough) {
			continue
		}
		var chosen Mask
		if among != nil {
			chosen = among[block*c.words : min((block+1)*c.words, len(among))]
			if chosen.Empty() {
				continue
			}
		}
		lanes := c.Parts(guesses, block, least+1)
		if among != nil {
			lanes = lanes[:len(chosen)]
		}
		for word, better := range lanes {
			if among != nil {
				better &= chosen[word]
			}
			if better != 0 {
				least = max(least, c.mostOf(word, better))
			}
		}
	}
	return least
}
