package bench

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

const (
	// questionBatch is how many positions a guesser is asked about while the clock
	// runs. It does not depend on the threads, so neither does the failure reported.
	questionBatch = 1024
	// detailNodes is the largest tree that a results document holds whole.
	detailNodes = 50_000
)

// referee asks a guesser once about each position that it can reach, and then plays
// every secret through the answers.
func (w Numberley) referee(ctx context.Context, t *trial, s guessers.Strategy) (*numberley.Tree, error) {
	g, err := w.hire(ctx, t, s)
	if err != nil {
		return nil, err
	}
	start := w.Rules.Start()
	tree, err := w.walk(ctx, t, g, start)
	if err != nil {
		return nil, err
	}
	if t.score, err = replay(tree, start.Candidates); err != nil {
		return nil, err
	}
	if t.Detail {
		t.detail = &results.Detail{PlacedMisplaced: w.Notation == numberley.PlacedMisplaced}
		t.detail.Tree, t.detail.CutAt = flatten(nil, tree, start).Cut(detailNodes)
	}
	return tree, nil
}

// hire builds a guesser, and makes it open as the workload says.
func (w Numberley) hire(ctx context.Context, t *trial, s guessers.Strategy) (numberley.Guesser, error) {
	g, err := hire(ctx, t, func() numberley.Guesser { return s.New(w.Setup(t.Options)) })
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

// A question is a position, and the place in the tree for its answer.
type question struct {
	position numberley.Position
	node     *numberley.Tree
	err      error
}

// walk builds the tree depth first, a batch of positions at a time, so that an
// endless guesser is found out long before its tree fills the memory.
func (w Numberley) walk(ctx context.Context, t *trial, g numberley.Guesser, start numberley.Position) (*numberley.Tree, error) {
	size := questionBatch
	if _, ok := t.program(); ok {
		size = 1
	}
	root := new(numberley.Tree)
	stack := []question{{position: start, node: root}}
	var batch []question
	for found := int64(0); len(stack) > 0; t.progress(found) {
		rest := max(len(stack)-size, 0)
		stack, batch = stack[:rest], append(batch[:0], stack[rest:]...)
		ask(ctx, t, g, batch)
		for _, q := range batch {
			p, guess := q.position, q.node.Play
			t.at.Store(int64(p.Candidates[0]))
			if err := w.judge(p, guess, q.err); err != nil {
				return nil, err
			}
			if _, wins := slices.BinarySearch(p.Candidates, guess); wins {
				found++
			}
			cells := p.Split(guess)
			q.node.Branches = make([]numberley.Branch, len(cells))
			for i, cell := range slices.Backward(cells) {
				if err := w.checkLength(cell); err != nil {
					t.at.Store(int64(cell.Candidates[0]))
					return nil, err
				}
				q.node.Branches[i] = numberley.Branch{Reply: cell.LastReply(), Tree: new(numberley.Tree)}
				stack = append(stack, question{position: cell, node: q.node.Branches[i].Tree})
			}
		}
	}
	return root, nil
}

// ask puts a batch of questions to the guesser, on all threads and on the clock.
func ask(ctx context.Context, t *trial, g numberley.Guesser, batch []question) {
	// Largest first, so that the threads finish together.
	order := make([]int, len(batch))
	copies := make([]numberley.Position, len(batch))
	for i, q := range batch {
		order[i], copies[i] = i, handOver(q.position)
	}
	if t.Threads > 1 {
		slices.SortFunc(order, func(a, b int) int { return len(copies[b].Candidates) - len(copies[a].Candidates) })
	}
	var next atomic.Int64
	var threads sync.WaitGroup
	var work func()
	work = func() {
		var q *question
		shield(func() error {
			for i := next.Add(1) - 1; i < int64(len(batch)); i = next.Add(1) - 1 {
				q = &batch[order[i]]
				t.at.Store(int64(q.position.Candidates[0]))
				if q.err = ctx.Err(); q.err == nil {
					q.node.Play, q.err = g.Guess(ctx, copies[order[i]])
				}
			}
			return nil
		}, func(panicked error) {
			if panicked != nil {
				q.err = panicked
				threads.Go(work) // to take over the rest of the batch
			}
		})
	}
	t.watch.start()
	for range min(t.Threads, len(batch)) - 1 {
		threads.Go(work)
	}
	work()
	threads.Wait()
	t.watch.stop()
}

// handOver copies a position, so that a guesser cannot harm the referee's own.
func handOver(p numberley.Position) numberley.Position {
	p.History, p.Candidates = slices.Clone(p.History), slices.Clone(p.Candidates)
	return p
}

// judge returns the verdict on a guesser's answer.
func (w Numberley) judge(p numberley.Position, guess numberley.Code, err error) error {
	if err == nil {
		if err = w.Rules.CheckGuess(guess, p.History); err == nil {
			return nil
		}
		err = faultf(results.Illegal, "the guess %v", err)
	}
	if len(p.History) == 0 {
		return fmt.Errorf("at the opening: %w", err)
	}
	return fmt.Errorf("after %s: %w", w.show(p.History), err)
}

func (w Numberley) checkLength(p numberley.Position) error {
	if len(p.History) < w.maxTurns() {
		return nil
	}
	return faultf(results.Endless, "no win within %d turns (--max-turns): %s", w.maxTurns(), w.show(p.History))
}

// show writes a history for a message, leaving out the middle of a long one.
func (w Numberley) show(h numberley.History) string {
	if len(h) > 8 {
		return h[:4].Format(w.Notation) + " … " + h[len(h)-3:].Format(w.Notation)
	}
	return h.Format(w.Notation)
}

// replay plays every secret through a tree with the plain scorer.
func replay(tree *numberley.Tree, secrets []numberley.Code) (*results.Score, error) {
	tally := newTally()
	for _, secret := range secrets {
		game := tree.Game(secret)
		if game == nil {
			return nil, faultf(results.Wrong, "it never finds %s", secret)
		}
		tally.solved(int64(len(game)))
		for _, guess := range game {
			tally.note(uint64(guess))
		}
		tally.note(0)
	}
	score := tally.score()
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
func (w Numberley) Flatten(tree *numberley.Tree) results.Tree {
	return flatten(nil, tree, w.Rules.Start())
}
