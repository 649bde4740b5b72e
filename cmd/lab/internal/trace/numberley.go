package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/formula"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

const (
	shownGuesses = 4
	maxPairs     = 3e8 // of a guess and a candidate, at one turn
)

// Numberley returns, for each turn of a game, the best few guesses by the guesser's score
// with their cells. The formula is the guesser's score as --score spells it, or "".
func Numberley(
	ctx context.Context,
	name, scoreFormula string,
	rules numberley.Rules,
	notation numberley.Notation,
	game numberley.History,
) (Trace, error) {
	text := scoreFormula
	t := Trace{Root: &Step{Text: name + " plays:"}}
	t.Notes = []string{"The score is " + text + " over the cells, whose sizes n are listed; the least is best. " +
		"Of guesses with the same cells, only the first is shown."}
	if text == "" {
		text = guessers.Named("entropy").Formula
		t.Notes = []string{
			name + " has no score of its own, so the guesses are shown by entropy's: the least " + text +
				" over the cells, whose sizes n are listed.",
		}
	}
	if float64(rules.Count())*float64(rules.ForGuesses().Count()) > maxPairs {
		return t, errors.New("--trace scores every guess plainly, and this game is too large for that: " +
			"use a shorter length or fewer digits")
	}
	score, err := scoreOf(text, int(rules.Count()))
	p := rules.Start()
	for i := 0; i < len(game) && err == nil; i, err = i+1, ctx.Err() {
		turn := t.Root.add("turn %d, with %d left: %s gets %s",
			i+1, len(p.Candidates), game[i].Guess, notation.Format(game[i].Reply))
		for _, o := range bestOptions(ctx, p, game[i].Guess, score) {
			mark := " "
			if o.guess == game[i].Guess {
				mark = ">"
			}
			turn.add("%s %s  score %.6g  cells %s", mark, o.guess, o.score, strings.Trim(fmt.Sprint(o.sizes), "[]"))
		}
		p = p.After(game[i].Guess, game[i].Reply)
	}
	return t, err
}

func scoreOf(text string, secrets int) (func(sizes []int) float64, error) {
	f, err := formula.Parse(text)
	if err != nil {
		return nil, err
	}
	costs, err := f.Costs(secrets)
	return func(sizes []int) float64 {
		sum, most := 0.0, math.Inf(-1)
		for _, size := range sizes {
			sum, most = sum+costs[size], max(most, costs[size])
		}
		if f.IsMax {
			return most
		}
		return sum
	}, err
}

// An option is a guess, and the sizes of its cells from the largest down.
type option struct {
	guess numberley.Code
	sizes []int
	score float64
}

// bestOptions returns the best few guesses with different cells, and the one that was played.
func bestOptions(ctx context.Context, p numberley.Position, played numberley.Code, score func([]int) float64) []option {
	guesses := p.Candidates // first, as in the tie-break
	if p.Rules.Guesses != numberley.Consistent && len(guesses) > 1 {
		guesses = slices.Concat(guesses, p.Rules.ForGuesses().Secrets())
	}
	optionOf := func(guess numberley.Code) option {
		var cells [(numberley.MaxLength + 1) * (numberley.MaxLength + 1)]int
		for _, c := range p.Candidates {
			reply := numberley.Score(c, guess)
			cells[reply.Common*(numberley.MaxLength+1)+reply.Placed]++
		}
		sizes := slices.Clone(slices.DeleteFunc(cells[:], func(size int) bool { return size == 0 }))
		slices.SortFunc(sizes, func(a, b int) int { return b - a })
		return option{guess, sizes, score(sizes)}
	}
	chosen := optionOf(played)
	options := []option{chosen}
	seen := map[string]bool{fmt.Sprint(chosen.sizes): true}
	for _, guess := range guesses {
		if ctx.Err() != nil {
			return nil
		}
		if o := optionOf(guess); !seen[fmt.Sprint(o.sizes)] {
			options, seen[fmt.Sprint(o.sizes)] = append(options, o), true
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.score, b.score) })
	options = options[:min(len(options), shownGuesses)]
	if !slices.ContainsFunc(options, func(o option) bool { return o.guess == played }) {
		options = append(options, chosen)
	}
	return options
}
