package main

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// A symmetry moves points: the places, which count from 0, and the digits, which count from digit0. After them is the whole.
const digit0, whole = 16, 32

// A certificate claims that a strategy reaches a total of guesses, and that none has a lower one.
type certificate struct {
	rules, policy, opening string // the claim is about the strategies with these guesses and this opening, which can be "any"
	length, total          int
	low, high              byte
	repeats, leadingZero   bool
	points, fixed          []byte              // all of the game; the first place and the digit 0, if they may not meet
	all                    set                 // the codes that may be guessed, among which are the secrets
	digits, replies        [][]byte            // by code; by secret and guess, with 0 for the win
	number                 map[string]int32    // of each code, by its digits
	sets                   map[string]set      // by history, the secrets that fit it
	plays                  map[string]string   // by history, the strategy's guess
	needs                  map[string]int      // by history, a lemma: no strategy finds its secrets in a lower total
	lemmas                 []string            // those histories
	marked                 map[uint32][]string // the same, by the marks of their sets
}

// A set is some codes by their numbers, in ascending order.
type set []int32

// score returns how many digits two codes have in common, and how many of those are in the same place.
func score(secret, guess []byte) (common, placed int) {
	var unmatched [16]int
	for place, digit := range secret {
		if unmatched[digit]++; digit == guess[place] {
			placed++
		}
	}
	for _, digit := range guess {
		common, unmatched[digit] = common+min(unmatched[digit], 1), max(unmatched[digit]-1, 0)
	}
	return common, placed
}

// fitting returns the secrets that fit a history.
func (c *certificate) fitting(history string) set {
	if _, met := c.sets[history]; !met {
		start, colon := strings.LastIndex(history[:len(history)-1], " ")+1, strings.LastIndex(history, ":")
		guess := digitsOf(history[start:colon])
		c.sets[history] = slices.Clone(slices.DeleteFunc(slices.Clone(c.fitting(history[:start])), func(secret int32) bool {
			return len(guess) != c.length || spell(score(c.digits[secret], guess)) != history[colon:]
		}))
	}
	return c.sets[history]
}

// check first plays every secret, and so shows that the total can be reached.
func (c *certificate) check() error {
	total := 0
	for _, secret := range c.sets[""] {
		for history, won := "", false; !won; total++ {
			guess := c.plays[history]
			n, allowed := c.number[string(digitsOf(guess))]
			if !allowed || c.policy == "consistent" && !slices.Contains(c.fitting(history), n) || history == "" && c.opening != "any" && guess != c.opening {
				return fmt.Errorf("the strategy has no allowed guess after %q, or not the claimed opening", history)
			}
			history, won = history+guess+spell(score(c.digits[secret], c.digits[n])), n == secret
		}
	}
	if total != c.total {
		return fmt.Errorf("the strategy takes %d guesses, and not %d", total, c.total)
	}
	return c.checkLemmas()
}

// checkLemmas shows that no total is lower. If each lemma follows from what all of them say of the cells of
// its set, then all hold, by induction on the longest game of a strategy: that is shorter in each cell.
func (c *certificate) checkLemmas() (err error) {
	c.replies, c.marked = make([][]byte, len(c.all)), map[uint32][]string{}
	for _, secret := range c.sets[""] {
		c.replies[secret] = make([]byte, len(c.all))
		for guess, digits := range c.digits {
			common, placed := score(c.digits[secret], digits)
			c.replies[secret][guess] = byte((c.length-placed)*(c.length-placed+1)/2 + c.length - common)
		}
	}
	for _, history := range c.lemmas {
		if len(c.fitting(history)) == 0 {
			return fmt.Errorf("no secret fits %q", history)
		}
		mark := c.mark(c.sets[history], nil)[whole]
		c.marked[mark] = append(c.marked[mark], history)
	}
	cells, need := []set{c.sets[""]}, c.total
	if c.opening != "any" {
		cells, need = c.split(cells[0], c.number[string(digitsOf(c.opening))], c.newCells()), need-len(cells[0])
	}
	if !c.reach(cells, need, len(c.newCells())) {
		return fmt.Errorf("the lemmas do not say that %d is least", c.total)
	}
	cores, verdicts := runtime.GOMAXPROCS(0), make(chan error, len(c.lemmas))
	for core := range cores {
		go func() {
			for i := core; i < len(c.lemmas); i += cores {
				verdicts <- c.follow(c.lemmas[i])
			}
		}()
	}
	for i := 0; i < len(c.lemmas) && err == nil; i++ {
		err = <-verdicts
	}
	return err
}

// follow shows that every guess leads to at least a lemma's total. A guess costs one for each
// candidate, plus the totals of the cells that do not win.
func (c *certificate) follow(history string) error {
	s, total, guesses, cells := c.sets[history], c.needs[history], c.guesses(c.sets[history]), c.newCells()
	bounds, most := c.count(s, guesses)
	for i, guess := range guesses {
		if bounds[i] < total && !c.reach(c.split(s, guess, cells), total-len(s), most) {
			code := strings.Map(func(digit rune) rune { return rune("0123456789abcdef"[digit]) }, string(c.digits[guess]))
			return fmt.Errorf("\"%sneeds %d\" does not follow for the guess %s", history, total, code)
		}
	}
	return nil
}

func (c *certificate) newCells() []set { return make([]set, (c.length+1)*(c.length+2)/2) }

// split returns the cells that do not win.
func (c *certificate) split(s set, guess int32, cells []set) []set {
	for i := range cells {
		cells[i] = cells[i][:0]
	}
	for _, secret := range s {
		cells[c.replies[secret][guess]] = append(cells[c.replies[secret][guess]], secret)
	}
	return cells[1:]
}

// guesses returns those that must be tried on a set. If it stays the same when two digits are swapped, a guess in
// which the higher comes first is exactly as good as a lower guess.
func (c *certificate) guesses(s set) set {
	if c.policy == "consistent" {
		return s
	}
	var lower [16]uint16
	for b := c.low; b <= c.high; b++ {
		for a := c.low; a < b; a++ {
			swap := slices.Clone(c.points)
			if swap[c.length+int(a-c.low)], swap[c.length+int(b-c.low)] = digit0+b, digit0+a; c.maps(swap, s, s) {
				lower[b] = 1 << a
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(c.all), func(guess int32) bool {
		var seen, early uint16
		for _, digit := range c.digits[guess] {
			seen, early = seen|1<<digit, early|lower[digit]&^seen
		}
		return early != 0
	})
}

// count returns a bound on the total after each guess, and the most cells that one makes besides the win. A cell
// of m secrets takes at least 2m - 1, so on n secrets a guess with k such cells takes 3n - k, or 2 less if it can win.
func (c *certificate) count(s, guesses set) (bounds []int, most int) {
	bounds, rows := make([]int, len(guesses)), make([][]byte, len(s))
	for i, secret := range s {
		rows[i] = c.replies[secret]
	}
	for i, guess := range guesses {
		var seen [256]byte // 1 for each reply that occurs
		for _, row := range rows {
			seen[row[guess]] = 1
		}
		k := bytes.Count(seen[1:], []byte{1})
		bounds[i], most = 3*len(s)-k-2*int(seen[0]), max(most, k)
	}
	return bounds, most
}

// reach reports whether the totals of some cells add up to a number, if no guess makes more than so many cells
// of one. It tries three bounds on each, the cheapest first.
func (c *certificate) reach(cells []set, need, most int) bool {
	var best [256]int
	for _, bound := range []func(set, int) int{floor, c.small, c.lookUp} {
		for i := 0; i < len(cells) && need > 0; i++ {
			gain := max(bound(cells[i], most)-best[i], 0)
			best[i], need = best[i]+gain, need-gain
		}
	}
	return need <= 0
}

// floor holds because the first guess finds at most one secret, the second one for each cell, and so on.
func floor(s set, most int) (total int) {
	for left, found := len(s), 1; left > 0; left, found = left-found, found*max(most, 1) {
		total += left
	}
	return total
}

// small counts the cells for each candidate as a guess, and assumes the best of any other guess.
func (c *certificate) small(s set, most int) int {
	if len(s) < 3 || len(s) > 20 {
		return 0
	}
	bounds, _ := c.count(s, s)
	return min(slices.Min(bounds), 3*len(s)-min(len(s), most))
}

// lookUp returns the most that a lemma says of a set, or of an image of it.
func (c *certificate) lookUp(s set, _ int) (total int) {
	marks := c.mark(s, nil)
	for _, history := range c.marked[marks[whole]] {
		if c.extend(nil, s, c.sets[history], marks, c.mark(c.sets[history], nil), false) {
			total = max(total, c.needs[history])
		}
	}
	return total
}

// maps reports whether moving the places and renaming the digits takes one set onto another. That keeps every
// reply, and the allowed guesses too if it spares a fixed 0 and first place. So the two sets have the same total.
func (c *certificate) maps(image []byte, from, to set) bool {
	places, names, code := image[:c.length], image[c.length:], make([]byte, c.length)
	return len(from) == len(to) && (c.fixed == nil || places[0] == 0 && names[0] == digit0) && !slices.ContainsFunc(from, func(n int32) bool {
		for place, digit := range c.digits[n] {
			code[places[place]] = names[digit-c.low] - digit0
		}
		n, isCode := c.number[string(code)]
		_, found := slices.BinarySearch(to, n)
		return !isCode || !found
	})
}

// mark gives each point a number, and the whole set one, which an image of the set shares if the same points are set
// apart. The marks only guide the search for an image: if they were wrong, it would miss one.
func (c *certificate) mark(s set, apart []byte) (marks [whole + 1]uint32) {
	mix := func(x uint32) uint32 { return (x ^ x>>15 + 1) * (x ^ 0x9e3779b9) }
	for i, point := range slices.Concat(c.fixed, apart) {
		marks[point] += uint32(i + 1)
	}
	for range 3 { // a code is marked by its places and digits, and they by the codes
		before := marks
		for _, code := range s {
			var mark uint32
			var at [16]uint32
			for place, digit := range c.digits[code] {
				at[digit] = mix(before[place]) + cmp.Or(at[digit], before[digit0+digit])
			}
			for _, digit := range c.digits[code] {
				mark += mix(at[digit])
			}
			for place, digit := range c.digits[code] {
				both := mix(mix(mark) + at[digit])
				marks[place], marks[digit0+digit], marks[whole] = marks[place]+both, marks[digit0+digit]+both, marks[whole]+both
			}
		}
	}
	return marks
}

// extend reports whether the images of the first few points can be completed to a map of one set onto another.
func (c *certificate) extend(image []byte, a, b set, aMarks, bMarks [whole + 1]uint32, closely bool) bool {
	if len(image) == len(c.points) {
		return c.maps(image, a, b)
	}
	for _, p := range c.points {
		if next := c.points[len(image)]; (p < digit0) == (next < digit0) && aMarks[next] == bMarks[p] && !slices.Contains(image, p) {
			longer, x, y := append(slices.Grow(image, whole-len(image)), p), aMarks, bMarks
			if closely {
				x, y = c.mark(a, c.points[:len(longer)]), c.mark(b, longer)
			}
			if x[whole] == y[whole] && c.extend(longer, a, b, x, y, closely) {
				return true
			}
			closely = true // since the marks so far have misled
		}
	}
	return false
}
