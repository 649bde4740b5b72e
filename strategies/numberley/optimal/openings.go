package optimal

import (
	"cmp"
	"context"
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/symmetry"
)

// An opening is a first guess and the subproblems that it leaves.
type opening struct {
	guess numberley.Code
	step  int           // what the guess itself adds to the total
	cells []*subproblem // smallest first
}

// A subproblem is the position after the opening and one reply.
type subproblem struct {
	numberley.Position
	lower      int             // no strategy has a lower total
	upper      int             // the best total known to be reachable, or impossible
	found      *numberley.Tree // the best tree so far; its total can be above upper
	foundTotal int             // impossible until a tree is found
	tree       *numberley.Tree // the search's own best tree, once lower has met upper
	greedy     int             // the total of Options.Bound, or impossible
}

// offer gives a subproblem a tree, which it keeps if it has no better one.
func (cell *subproblem) offer(tree *numberley.Tree, total int) {
	if cell.found == nil || total < cell.foundTotal {
		cell.found = tree
		cell.foundTotal = total
		cell.upper = min(cell.upper, total)
	}
}

// total returns an opening's total, or impossible, given that of each cell.
func (o *opening) total(of func(*subproblem) int) int {
	total := o.step
	for _, cell := range o.cells {
		total = min(total+of(cell), impossible)
	}
	return total
}

func (o *opening) lower() int  { return o.total(func(cell *subproblem) int { return cell.lower }) }
func (o *opening) upper() int  { return o.total(func(cell *subproblem) int { return cell.upper }) }
func (o *opening) greedy() int { return o.total(func(cell *subproblem) int { return cell.greedy }) }

// Openings returns the lowest of each class of first guesses, in ascending order. Any other is
// one of these with its places and digits renamed. The rules must be playable.
func Openings(rules numberley.Rules) []numberley.Code {
	digits := symmetry.Classify(rules, nil, rules.Secrets())
	return symmetry.NewGroup(rules, nil, digits).Filter(nil, digits.Guesses(rules))
}

// openings returns one opening of each class, with the first bounds for their cells. Those that
// split evenly come first, in case there is no time for all.
func (s *Search) openings(ctx context.Context) ([]*opening, error) {
	start := s.rules.Start()
	s.begin(start)
	guesses := []numberley.Code{s.options.First}
	if s.options.First == 0 {
		guesses = Openings(s.rules)
		squares := map[numberley.Code]int64{}
		for _, guess := range guesses {
			for _, cell := range start.Split(guess) {
				squares[guess] += int64(len(cell.Candidates)) * int64(len(cell.Candidates))
			}
		}
		slices.SortStableFunc(guesses, func(a, b numberley.Code) int { return cmp.Compare(squares[a], squares[b]) })
	}
	saved, err := s.load()
	if err != nil {
		return nil, err
	}
	var openings []*opening
	for _, guess := range guesses {
		o := s.newOpening(ctx, start, guess, saved)
		for _, cell := range o.cells {
			s.progress.Steps += cell.steps()
		}
		openings = append(openings, o)
		if ctx.Err() != nil && len(saved) == 0 {
			return openings, ctx.Err() // some are missing, so their bounds say nothing of the game
		}
	}
	s.report(openings)
	return openings, ctx.Err()
}

// newOpening returns a guess at a position, with what the state and Options.Bound say of its cells.
func (s *Search) newOpening(
	ctx context.Context, at numberley.Position, guess numberley.Code, saved map[string][]record,
) *opening {
	w := s.takeWorker(ctx)
	defer s.workers.Put(w)
	o := &opening{guess: guess, step: s.options.Objective.step(len(at.Candidates), s.left(at))}
	for _, p := range at.Split(guess) {
		lower := w.node(p).bound.total()
		cell := &subproblem{Position: p, lower: lower, upper: impossible, foundTotal: impossible, greedy: impossible}
		s.restore(ctx, cell, saved)
		s.consultBound(ctx, cell)
		o.cells = append(o.cells, cell)
	}
	slices.SortStableFunc(o.cells, func(a, b *subproblem) int { return len(a.Candidates) - len(b.Candidates) })
	return o
}

// consultBound takes an upper bound from Options.Bound, unless that guesser fails.
func (s *Search) consultBound(ctx context.Context, cell *subproblem) {
	if s.options.Bound != nil && ctx.Err() == nil {
		if tree, total, err := s.playOut(ctx, s.options.Bound, cell.Position); err == nil {
			cell.greedy = total
			cell.offer(tree, total)
		}
	}
}

// target returns the total to which a cell is first searched, so that its opening reaches a limit.
// Each cell is to go the same part of the way from its floor to the total of Options.Bound.
// That depends on nothing that a search has learnt, so shards agree on it.
func (s *Search) target(o *opening, cell *subproblem, limit int) int {
	floors := o.total(func(c *subproblem) int { return s.floor(c.Position) })
	greedy := o.greedy()
	if greedy == impossible || limit > greedy || greedy == floors {
		return impossible
	}
	floor := s.floor(cell.Position)
	return floor + 1 + int(int64(cell.greedy-floor)*int64(limit-floors)/int64(greedy-floors))
}

// byUpperBound returns the openings with the most promising first.
func byUpperBound(openings []*opening) []*opening {
	return slices.SortedStableFunc(slices.Values(openings), func(a, b *opening) int { return a.upper() - b.upper() })
}

// tree joins the cells' best trees, which they must have.
func (o *opening) tree() *numberley.Tree {
	tree := &numberley.Tree{Play: o.guess}
	for _, cell := range o.cells {
		tree.Branches = append(tree.Branches, numberley.Branch{
			Reply: cell.LastReply(),
			Tree:  cmp.Or(cell.tree, cell.found),
		})
	}
	slices.SortFunc(tree.Branches, func(a, b numberley.Branch) int { return a.Reply.Compare(b.Reply) })
	return tree
}

// steps weighs a subproblem for the progress bar.
func (cell *subproblem) steps() int { return len(cell.Candidates) * len(cell.Candidates) }

func (s *Search) report(openings []*opening) {
	lower, upper := impossible, impossible
	for _, o := range openings {
		lower, upper = min(lower, o.lower()), min(upper, o.upper())
	}
	if lower < impossible {
		s.progress.Lower = lower
	}
	if upper < impossible {
		s.progress.Upper = upper
	}
	if s.options.Progress != nil {
		s.options.Progress(s.progress)
	}
}
