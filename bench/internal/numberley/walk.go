package numberley

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// questionBatch returns how many positions a guesser is asked about while the clock
// runs. Threads wait for each other after a batch, so large games get large batches.
// It does not depend on the threads, so neither does the failure that is reported.
func questionBatch(secrets int) int { return min(max(secrets/10, 512), 4096) }

// A question is a position, and the place in the tree for its answer.
type question struct {
	position numberley.Position
	node     *numberley.Tree
	err      error
	cells    []numberley.Position // that the answer leads to
}

// walk builds the tree depth first, a batch of positions at a time, so that an
// endless guesser is found out long before its tree fills the memory.
func (w posed) walk(ctx context.Context, t *harness.Trial, g numberley.Guesser, start numberley.Position) (*numberley.Tree, error) {
	size := t.Batch(questionBatch(len(start.Candidates)))
	root := new(numberley.Tree)
	stack := append(make([]question, 0, 6*size), question{position: start, node: root})
	batch := make([]question, 0, size)
	copies := positionCopies{make([]numberley.Position, 0, size), make(numberley.History, 0, 8*size), make([]numberley.Code, 0, len(start.Candidates))}
	for found, all := int64(0), w.among(start.Candidates); len(stack) > 0; t.Done(found, all) {
		rest := max(len(stack)-size, 0)
		stack, batch = stack[:rest], append(batch[:0], stack[rest:]...)
		ask(ctx, t, g, batch, copies.of(batch))
		inShares(t.Threads, len(batch), func(_, from, to int) {
			for i := from; i < to; i++ {
				w.follow(&batch[i])
			}
		})
		for i := range batch {
			q := &batch[i]
			t.At(int64(q.position.Candidates[0]))
			if q.err != nil {
				return nil, q.err
			}
			found += w.among(q.position.Candidates)
			for j := len(q.cells) - 1; j >= 0; j-- {
				secrets := w.among(q.cells[j].Candidates)
				if secrets == 0 {
					continue
				}
				if err := w.checkLength(q.cells[j]); err != nil {
					t.At(int64(q.cells[j].Candidates[0]))
					return nil, err
				}
				stack = append(stack, question{position: q.cells[j], node: q.node.Branches[j].Tree})
				found -= secrets
			}
		}
	}
	return root, nil
}

// follow checks the answer to a question, and finds the positions that it leads to.
func (w Workload) follow(q *question) {
	q.err = w.checkGuess(q.position, q.node.Play, q.err)
	if q.err != nil {
		return
	}
	q.cells = q.position.Split(q.node.Play)
	subtrees := make([]numberley.Tree, len(q.cells))
	q.node.Branches = make([]numberley.Branch, len(q.cells))
	for i := range q.cells {
		q.node.Branches[i] = numberley.Branch{Reply: q.cells[i].LastReply(), Tree: &subtrees[i]}
	}
}

// inShares divides the referee's own work on n items among the threads.
func inShares(threads, n int, work func(share, from, to int)) {
	threads = min(threads, n)
	var others sync.WaitGroup
	for share := 1; share < threads; share++ {
		others.Go(func() { work(share, share*n/threads, (share+1)*n/threads) })
	}
	work(0, 0, n/threads)
	others.Wait()
}

// ask puts a batch of questions to the guesser, on all threads and on the clock.
func ask(ctx context.Context, t *harness.Trial, g numberley.Guesser, batch []question, copies []numberley.Position) {
	// Largest first, so that the threads finish together.
	order := make([]int, len(batch))
	for i := range order {
		order[i] = i
	}
	if t.Threads > 1 {
		slices.SortFunc(order, func(a, b int) int { return len(copies[b].Candidates) - len(copies[a].Candidates) })
	}
	var next atomic.Int64
	var threads sync.WaitGroup
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(batch)); i = next.Add(1) - 1 {
			q := &batch[order[i]]
			t.At(int64(q.position.Candidates[0]))
			harness.CatchPanic(func() (err error) {
				err = ctx.Err()
				if err == nil {
					q.node.Play, err = g.Guess(ctx, copies[order[i]])
				}
				return err
			}, func(err error) { q.err = err })
		}
	}
	t.Clock.Start()
	for range min(t.Threads, len(batch)) - 1 {
		threads.Go(work)
	}
	work()
	threads.Wait()
	t.Clock.Stop()
}

// positionCopies is the memory for what guessers are handed, so that one that
// scribbles on a position cannot harm the referee's own.
type positionCopies struct {
	positions  []numberley.Position
	turns      numberley.History
	candidates []numberley.Code
}

func (c *positionCopies) of(batch []question) []numberley.Position {
	c.positions, c.turns, c.candidates = c.positions[:0], c.turns[:0], c.candidates[:0]
	for _, q := range batch {
		p, turns, candidates := q.position, len(c.turns), len(c.candidates)
		c.turns, c.candidates = append(c.turns, p.History...), append(c.candidates, p.Candidates...)
		p.History, p.Candidates = slices.Clip(c.turns[turns:]), slices.Clip(c.candidates[candidates:])
		c.positions = append(c.positions, p)
	}
	return c.positions
}
