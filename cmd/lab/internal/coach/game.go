package coach

import (
	"fmt"
	"math"
	"strconv"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A Game is the record of one game of Numberley.
type Game struct {
	Turns numberley.History
	left  []int // the candidates after each turn
}

// Add records a turn, and the number of candidates after it.
func (g *Game) Add(turn numberley.Turn, left int) {
	g.Turns, g.left = append(g.Turns, turn), append(g.left, left)
}

// Sheet shows how each guess narrowed the field.
func (g *Game) Sheet(w bench.Numberley) sheet.Sheet {
	s := sheet.Sheet{Columns: sheet.Columns("turn", "guess", "reply", "candidates left", "bits gained")}
	before := int(w.Rules.Count())
	for i, turn := range g.Turns {
		s.Add(strconv.Itoa(i+1), turn.Guess.String(), w.Notation.Format(turn.Reply), strconv.Itoa(g.left[i]),
			fmt.Sprintf("%.1f", math.Log2(float64(before)/float64(g.left[i]))))
		before = g.left[i]
	}
	return s
}

// Fields returns the game for a script.
func (g *Game) Fields(secret numberley.Code, strategy string) any {
	guesses, replies := []numberley.Code{}, []numberley.Reply{}
	for _, turn := range g.Turns {
		guesses = append(guesses, turn.Guess)
		replies = append(replies, turn.Reply)
	}
	return map[string]any{
		"secret":     secret,
		"strategy":   strategy,
		"guesses":    guesses,
		"replies":    replies,
		"candidates": g.left,
	}
}

// DescribeGame says what the rules are, and how many secrets they leave.
func DescribeGame(r numberley.Rules) string {
	return r.String() + "; " + words.Count(r.Count(), "secret")
}
