package numberley

import (
	"context"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// detailNodes is the largest tree that a results document holds whole.
const detailNodes = 50_000

// evaluate asks a guesser once about each position that it can reach, and then plays
// every secret through the answers.
func (w Workload) evaluate(ctx context.Context, t *harness.Trial) (*numberley.Tree, *results.Score, error) {
	g, err := w.newGuesser(ctx, t)
	if err != nil {
		return nil, nil, err
	}
	start := w.Rules.Start()
	tree, err := w.walk(ctx, t, g, start)
	if err != nil {
		return nil, nil, err
	}
	score, err := scoreTree(tree, start.Candidates, t.Threads)
	if err == nil && t.Detail {
		detail := &results.Detail{PlacedMisplaced: w.Notation == numberley.PlacedMisplaced}
		detail.Tree, detail.CutAt = flatten(nil, tree, start).Cut(detailNodes)
		t.Keep(detail)
	}
	return tree, score, err
}

// newGuesser builds the trial's guesser, and makes it open as the workload says.
func (w Workload) newGuesser(ctx context.Context, t *harness.Trial) (numberley.Guesser, error) {
	s := t.Strategy.Solver.(guessers.Strategy)
	g, err := harness.NewSolver(ctx, t, func() numberley.Guesser { return s.New(w.Setup(t.Options)) })
	if file, ok := g.(*gamesFile); ok && file.fault != nil {
		if w.Rules.CheckSecret(file.faulty) == nil {
			t.At(int64(file.faulty))
		}
		return nil, file.fault
	}
	if w.First != 0 {
		g = opener{w.First, g}
	}
	return g, err
}

type opener struct {
	first numberley.Code
	rest  numberley.Guesser
}

// Guess implements numberley.Guesser.
func (o opener) Guess(ctx context.Context, p numberley.Position) (numberley.Code, error) {
	if len(p.History) == 0 {
		return o.first, nil
	}
	return o.rest.Guess(ctx, p)
}

// checkGuess returns what is wrong with a guesser's answer, and where in the game.
func (w Workload) checkGuess(p numberley.Position, guess numberley.Code, err error) error {
	if err == nil {
		broken := w.Rules.CheckGuess(guess, p.History)
		if broken == nil {
			return nil
		}
		err = harness.Faultf(results.Illegal, "the guess %v", broken)
		loose := w.Rules
		loose.Guesses = numberley.Any
		if w.Rules.Guesses != numberley.Consistent && loose.CheckGuess(guess, nil) == nil {
			err = fmt.Errorf("%w (--guesses any allows it)", err)
		}
	}
	if len(p.History) == 0 {
		return fmt.Errorf("at the opening: %w", err)
	}
	return fmt.Errorf("after %s: %w", w.show(p.History), err)
}

func (w Workload) checkLength(p numberley.Position) error {
	if len(p.History) < w.maxTurns() {
		return nil
	}
	return harness.Faultf(results.Endless, "no win within %d turns (--max-turns): %s", w.maxTurns(), w.show(p.History))
}

// show writes a history for a message, leaving out the middle of a long one.
func (w Workload) show(h numberley.History) string {
	if len(h) > 8 {
		return h[:4].Format(w.Notation) + " … " + h[len(h)-3:].Format(w.Notation)
	}
	return h.Format(w.Notation)
}

// scoreTree plays every secret through a tree with the plain scorer.
func scoreTree(tree *numberley.Tree, secrets []numberley.Code, threads int) (*results.Score, error) {
	tally := harness.NewTally()
	shares := make([][]numberley.Code, threads) // of games, each followed by 0
	for chunk := range slices.Chunk(secrets, 2048*threads) {
		inShares(threads, len(chunk), func(share, from, to int) {
			games := shares[share]
			for _, secret := range chunk[from:to] {
				games = append(tree.AppendGame(games, secret), 0)
			}
			shares[share] = games
		})
		for i, games := range shares {
			var guesses int64
			for _, guess := range games {
				tally.Digest(uint64(guess))
				if guess != 0 {
					guesses++
					continue
				}
				if guesses == 0 {
					return nil, harness.Faultf(results.Wrong, "its tree does not find every secret")
				}
				tally.Solved(guesses)
				guesses = 0
			}
			shares[i] = games[:0]
		}
	}
	score := tally.Score()
	score.Opening = tree.Play.String()
	return score, nil
}

// flatten appends the nodes of a tree, depth first.
func flatten(nodes results.Tree, tree *numberley.Tree, p numberley.Position) results.Tree {
	node := results.Node{Turn: len(p.History) + 1, Reply: "-", Guess: tree.Play.String(), Candidates: len(p.Candidates)}
	if len(p.History) > 0 {
		node.Reply = p.LastReply().String()
	}
	_, node.Wins = slices.BinarySearch(p.Candidates, tree.Play)
	nodes = append(nodes, node)
	for i, cell := range p.Split(tree.Play) {
		nodes = flatten(nodes, tree.Branches[i].Tree, cell)
	}
	return nodes
}

// Flatten returns a refereed tree in the form that results and reports use.
func (w Workload) Flatten(tree *numberley.Tree) results.Tree {
	return flatten(nil, tree, w.Rules.Start())
}
