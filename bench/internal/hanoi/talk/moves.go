// Package talk reads the moves in what a Hanoi program prints. It knows neither the rules nor the referee.
package talk

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// A Move is a move as a player put it into words.
type Move struct {
	From, To int // the places of the pegs among their names
	Disk     int // as the player numbers it, or NoDisk
	Line     string
}

// NoDisk stands for the disk of a move that names none.
const NoDisk = -1

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// ReadMoves takes the last two names of pegs on each line for a move.
func ReadMoves(text string, names []string) (moves []Move) {
	spelt := lists.Map(names, wordsOf)
	for line := range strings.Lines(text) {
		if w, ok := readMove(wordsOf(line), spelt); ok {
			w.Line = strings.TrimSpace(line)
			moves = append(moves, w)
		}
	}
	return moves
}

func readMove(words []string, names [][]string) (w Move, ok bool) {
	var pegs []int
	w.Disk = NoDisk
	var afterFrom, sourceLast bool // "from" has come since the last peg; it had before the last of all
	diskAt := -1                   // the place of the disk's number among the pegs, if it is a peg's name too
	for i, word := range words {
		peg := slices.IndexFunc(names, func(name []string) bool { return slices.Equal(name, words[i:min(i+len(name), len(words))]) })
		number, isNumber := numberIn(word)
		if isNumber && i+1 < len(words) && isOneOf(words[i+1], "disks", "discs", "rings") {
			return w, false // a remark, such as "Moving 3 disks from A to C"
		}
		if isNumber && i > 0 && isOneOf(words[i-1], "disk", "disc", "ring") {
			w.Disk, diskAt = number, -1
			if peg >= 0 {
				diskAt = len(pegs)
			}
		}
		if peg >= 0 {
			pegs, sourceLast, afterFrom = append(pegs, peg), afterFrom, false
		} else if isOneOf(word, "from", "to", "onto") {
			afterFrom = isOneOf(word, "from")
		}
	}
	if diskAt >= 0 && len(pegs) > 2 {
		pegs = slices.Delete(pegs, diskAt, diskAt+1)
	} else if diskAt >= 0 {
		w.Disk = NoDisk // as in "disk 1 -> 3", which names two pegs
	}
	if len(pegs) < 2 {
		return w, false
	}
	w.From, w.To = pegs[len(pegs)-2], pegs[len(pegs)-1]
	if sourceLast { // as in "to C from A"
		w.From, w.To = w.To, w.From
	}
	return w, true
}

func numberIn(word string) (int, bool) {
	if word[0] < '0' || word[0] > '9' {
		return 0, false
	}
	n, err := strconv.Atoi(word)
	return n, err == nil
}

func isOneOf(word string, choices ...string) bool {
	return slices.ContainsFunc(choices, func(choice string) bool { return strings.EqualFold(word, choice) })
}

// ByWording returns the moves in each of the commonest wordings. A remark may name two pegs too, as in
// "All moved from A to C", and is in none of them.
func ByWording(moves []Move, names []string) (selections [][]Move) {
	wording := func(m Move) string {
		return strings.Join(lists.Map(wordsOf(m.Line), func(word string) string {
			if _, isNumber := numberIn(word); isNumber || slices.Contains(names, word) {
				return "#"
			}
			return word
		}), " ")
	}
	groups := lists.GroupBy(moves, wording)
	slices.SortStableFunc(groups, func(a, b []Move) int { return len(b) - len(a) })
	for _, group := range groups[:min(len(groups), 4)] {
		// The first move may follow a prompt on its line.
		usual := wording(group[0])
		selections = append(selections, lists.Where(moves, func(m Move) bool {
			return wording(m) == usual || m == moves[0] && strings.HasSuffix(wording(m), usual)
		}))
	}
	return selections
}
