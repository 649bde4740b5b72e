package optimal

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A Loss is a position at which a strategy's guess costs guesses.
type Loss struct {
	History    numberley.History `json:"history"`
	Candidates int               `json:"candidates"`
	Guess      numberley.Code    `json:"guess"`
	Best       numberley.Code    `json:"best"`
	// Loss is how much the total rises if this guess is made and all later ones
	// are the best.
	Loss int `json:"loss"`
}

// Losses returns the optimal total and every position at which a strategy loses
// guesses, largest loss first. The losses sum to the strategy's total less the
// optimum. The tree must solve every secret by the rules, and within Options.MaxGuesses.
func (s *Search) Losses(ctx context.Context, tree *numberley.Tree) (optimum int, losses []Loss, err error) {
	if s.options.Objective != LeastTotal {
		return 0, nil, errors.New("losses are measured only in the total of guesses")
	}
	if _, _, err := s.playOut(ctx, tree, s.rules.Start()); err != nil {
		return 0, nil, err
	}
	saved := s.lossesFile(tree)
	if saved.load() {
		return saved.Optimum, saved.Losses, s.checkBounds(saved.Optimum, saved.Optimum)
	}
	best, err := s.Solve(ctx)
	if err != nil {
		return 0, nil, err
	}
	optimum = s.progress.Upper

	var visit func(p numberley.Position, tree *numberley.Tree, least int) error
	visit = func(p numberley.Position, tree *numberley.Tree, least int) error {
		size := len(p.Candidates)
		loss := Loss{History: p.History, Candidates: size, Guess: tree.Play, Best: best.Play, Loss: size - least}
		for _, cell := range p.Split(tree.Play) {
			total, err := s.Total(ctx, cell)
			if err == nil {
				err = visit(cell, tree.After(cell.LastReply()), total)
			}
			if err != nil {
				return err
			}
			loss.Loss += total
		}
		if loss.Loss == 0 {
			return nil
		}
		var err error
		if len(p.History) > 0 {
			loss.Best, err = s.Guess(ctx, p)
		}
		losses = append(losses, loss)
		return err
	}
	start := s.rules.Start()
	start.History = numberley.History{}
	if err := visit(start, tree, optimum); err != nil {
		return 0, nil, err
	}
	slices.SortStableFunc(losses, func(a, b Loss) int { return cmp.Or(b.Loss-a.Loss, b.Candidates-a.Candidates) })
	saved.Optimum, saved.Losses = optimum, losses
	return optimum, losses, saved.save()
}
