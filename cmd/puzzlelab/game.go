package main

import (
	"fmt"
	"math"
	"strconv"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A game is the record of one game of Numberley.
type game struct {
	turns numberley.History
	left  []int // the candidates after each turn
}

func (g *game) add(turn numberley.Turn, left int) {
	g.turns, g.left = append(g.turns, turn), append(g.left, left)
}

// sheet shows how each guess narrowed the field.
func (g *game) sheet(w bench.Numberley) sheet.Sheet {
	s := sheet.Sheet{Columns: sheet.Columns("turn", "guess", "reply", "candidates left", "bits gained")}
	before := int(w.Rules.Count())
	for i, turn := range g.turns {
		s.Add(strconv.Itoa(i+1), turn.Guess.String(), w.Notation.Format(turn.Reply), strconv.Itoa(g.left[i]),
			fmt.Sprintf("%.1f", math.Log2(float64(before)/float64(g.left[i]))))
		before = g.left[i]
	}
	return s
}

func (g *game) json(secret numberley.Code, strategy string) any {
	guesses, replies := []numberley.Code{}, []numberley.Reply{}
	for _, turn := range g.turns {
		guesses, replies = append(guesses, turn.Guess), append(replies, turn.Reply)
	}
	return map[string]any{"secret": secret, "strategy": strategy, "guesses": guesses, "replies": replies, "candidates": g.left}
}
