package optimal

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// playOut asks a guesser for its whole tree below a position, and returns the
// total. It fails on a guess that the rules or the limit on guesses forbid.
func (s *Search) playOut(ctx context.Context, g numberley.Guesser, p numberley.Position) (*numberley.Tree, int, error) {
	if s.left(p) < 1 || len(p.History) > longestGame {
		return nil, 0, fmt.Errorf("the game %s is too long", p.History)
	}
	guess, err := g.Guess(ctx, p)
	if err == nil {
		err = s.rules.CheckGuess(guess, p.History)
	}
	if err != nil {
		return nil, 0, err
	}
	tree := &numberley.Tree{Play: guess}
	total := s.options.Objective.step(len(p.Candidates), s.left(p))
	for _, cell := range p.Split(guess) {
		subtree, subtotal, err := s.playOut(ctx, g, cell)
		if err != nil {
			return nil, 0, err
		}
		tree.Branches = append(tree.Branches, numberley.Branch{Reply: cell.LastReply(), Tree: subtree})
		total += subtotal
	}
	return tree, total, nil
}

// longestGame stops playOut on a guesser that never finishes.
const longestGame = 1000
