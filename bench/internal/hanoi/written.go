package hanoi

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// A writtenMove is a move as a player put it into words.
type writtenMove struct {
	move hanoi.Move
	disk int // as the player numbers it, or noDisk
	line string
}

const noDisk = -1

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// readMoves takes the last two names of pegs on each line for a move.
func readMoves(text string, names []string) (moves []writtenMove) {
	spelt := lists.Map(names, wordsOf)
	for line := range strings.Lines(text) {
		if w, ok := readMove(wordsOf(line), spelt); ok {
			w.line = strings.TrimSpace(line)
			moves = append(moves, w)
		}
	}
	return moves
}

func readMove(words []string, names [][]string) (w writtenMove, ok bool) {
	var pegs []hanoi.Peg
	w.disk = noDisk
	var afterFrom, sourceLast bool // "from" has come since the last peg; it had before the last of all
	diskAt := -1                   // the place of the disk's number among the pegs, if it is a peg's name too
	for i, word := range words {
		peg := slices.IndexFunc(names, func(name []string) bool { return slices.Equal(name, words[i:min(i+len(name), len(words))]) })
		number, isNumber := numberIn(word)
		if isNumber && i+1 < len(words) && isOneOf(words[i+1], "disks", "discs", "rings") {
			return w, false // a remark, such as "Moving 3 disks from A to C"
		}
		if isNumber && i > 0 && isOneOf(words[i-1], "disk", "disc", "ring") {
			w.disk, diskAt = number, -1
			if peg >= 0 {
				diskAt = len(pegs)
			}
		}
		if peg >= 0 {
			pegs, sourceLast, afterFrom = append(pegs, hanoi.Peg(peg)), afterFrom, false
		} else if isOneOf(word, "from", "to", "onto") {
			afterFrom = isOneOf(word, "from")
		}
	}
	if diskAt >= 0 && len(pegs) > 2 {
		pegs = slices.Delete(pegs, diskAt, diskAt+1)
	} else if diskAt >= 0 {
		w.disk = noDisk // as in "disk 1 -> 3", which names two pegs
	}
	if len(pegs) < 2 {
		return w, false
	}
	w.move = hanoi.NewMove(pegs[len(pegs)-2], pegs[len(pegs)-1])
	if sourceLast { // as in "to C from A"
		w.move = hanoi.NewMove(w.move.To(), w.move.From())
	}
	return w, true
}

// solutionIn returns the moves in some output that are right, and an error unless they
// solve a problem. A remark may name two pegs too, as in "All moved from A to C". So if
// the lines are no solution together, those of each of the commonest wordings are tried alone.
func solutionIn(text string, names []string, p hanoi.Problem) ([]hanoi.Move, error) {
	written := readMoves(text, names)
	right, err := checkWritten(written, p)
	if err == nil {
		return right, nil
	}
	wording := func(w writtenMove) string {
		return strings.Join(lists.Map(wordsOf(w.line), func(word string) string {
			if _, isNumber := numberIn(word); isNumber || slices.Contains(names, word) {
				return "#"
			}
			return word
		}), " ")
	}
	groups := lists.GroupBy(written, wording)
	slices.SortStableFunc(groups, func(a, b []writtenMove) int { return len(b) - len(a) })
	for _, group := range groups[:min(len(groups), 4)] {
		// The first move may follow a prompt on its line.
		usual := wording(group[0])
		alike := lists.Where(written, func(w writtenMove) bool {
			return wording(w) == usual || w == written[0] && strings.HasSuffix(wording(w), usual)
		})
		moves, fault := checkWritten(alike, p)
		if fault == nil {
			return moves, nil
		}
		if len(moves) > len(right) { // the reading that gets furthest names the true fault
			right, err = moves, fault
		}
	}
	return right, err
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

// learnPegNames returns names for the pegs under which some output solves a small tower.
// It tries the usual names, and then any three of the words that are printed. If none
// solve it, it returns the usual names under which most moves are right, and false.
func learnPegNames(text string, tower hanoi.Problem) (best []string, solved bool) {
	text = text[:min(len(text), 1<<13)]
	var usual [][]string
	for _, all := range []string{"A B C D E F G H I J K L M N O P", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16", "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "a b c d e f g h i j k l m n o p"} {
		names := strings.Fields(all)[:tower.Pegs]
		usual = append(usual, names, slices.Concat(names[:1], names[2:], names[1:2])) // the target may be the second
	}
	most := -1
	for i, names := range append(usual, tripleNames(text, tower.Pegs)...) {
		right, err := solutionIn(text, names, tower)
		if err == nil {
			return names, true
		}
		if i >= len(usual) {
			continue
		}
		if merit := len(right)<<16 + len(readMoves(text, names)); merit > most {
			best, most = names, merit
		}
	}
	return best, false
}

// tripleNames returns every way to name three pegs by the first words that occur several times.
func tripleNames(text string, pegs int) (triples [][]string) {
	var repeated []string
	counts := map[string]int{}
	for _, word := range wordsOf(text) {
		counts[word]++
		if counts[word] == 3 && len(repeated) < 16 && pegs == 3 {
			repeated = append(repeated, word)
		}
	}
	for _, source := range repeated {
		for _, spare := range repeated {
			for _, target := range repeated {
				if source != spare && spare != target && target != source {
					triples = append(triples, []string{source, spare, target})
				}
			}
		}
	}
	return triples
}
