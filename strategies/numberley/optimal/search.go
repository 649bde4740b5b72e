// Package optimal finds a strategy with the least total of guesses, by exact
// branch and bound, and measures other strategies against it.
//
// The least total for a set of candidates is their number, since each needs the
// next guess, plus the least sum, over all guesses, of the totals of the cells
// that do not win. docs/soundness.md says why each shortcut is sound.
package optimal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/partition"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/symmetry"
)

// DefaultMemory is the cache's size in bytes unless Options say otherwise.
const DefaultMemory = 2 << 30

// ErrImpossible says that no strategy always wins within Options.MaxGuesses.
var ErrImpossible = errors.New("impossible")

// Options tune a search. The zero value is a plain search on all cores.
// Only Objective, First and MaxGuesses change the result.
type Options struct {
	Objective  Objective      // FewestAtWorst finds its own limit on guesses
	First      numberley.Code // if not 0, the opening
	MaxGuesses int            // if not 0, the longest game allowed
	Threads    int            // 0 means all cores
	Memory     int64          // the most that the cache may take; 0 means DefaultMemory

	// Bound, if set, is a good guesser whose totals are the first upper bounds.
	Bound numberley.Guesser
	// Proved, if not 0, is the least total of the game, from elsewhere. It prunes nothing, but bounds that contradict
	// it are an error.
	Proved int
	// State, if set, is a folder in which progress is kept.
	State string
	// Warn, if set, is told of files in State that cannot be used.
	Warn func(message string)
	// Progress, if set, is called as the search advances.
	Progress func(Progress)
}

// Progress says how far a search has come.
type Progress struct {
	Lower       int // no strategy has a lower total
	Upper       int // a strategy with this total is known; 0 if none is
	Worst       int // under FewestAtWorst, the worst case being tried; the bounds are on the secrets that need it
	Done, Steps int // in arbitrary units
}

// A Search holds what has been learnt about one game. Its methods must not be
// called concurrently; each uses all the threads that it was given.
type Search struct {
	rules    numberley.Rules
	options  Options
	layout   *partition.Layout
	catalog  *symmetry.Catalog
	squares  []int64 // of the sizes, for FewestAtWorst
	cache    *cache
	journal  *journal      // nil without Options.State
	beam     *beam         // not nil while only the most promising guesses are tried
	spare    chan struct{} // a token for each idle thread
	workers  sync.Pool
	progress Progress
	restored int // subproblems found in Options.State
	saved    atomic.Int64
}

// New prepares a search.
func New(rules numberley.Rules, options Options) (*Search, error) {
	if err := rules.Playable(); err != nil {
		return nil, err
	}
	if options.First != 0 {
		if err := rules.CheckGuess(options.First, nil); err != nil {
			return nil, fmt.Errorf("opening %w", err)
		}
	}
	if options.MaxGuesses < 0 || options.Threads < 0 || options.Memory < 0 {
		return nil, errors.New("the limits on guesses, threads and memory must not be negative")
	}
	if options.Objective == FewestAtWorst && options.MaxGuesses != 0 {
		return nil, errors.New("the search for the fewest secrets at the worst case finds its own limit on guesses")
	}
	options.Threads = cmp.Or(options.Threads, runtime.GOMAXPROCS(0))
	options.Memory = cmp.Or(options.Memory, DefaultMemory)
	s := &Search{rules: rules, options: options, layout: partition.NewLayout(rules), cache: newCache(options.Memory)}
	s.catalog = symmetry.NewCatalog(rules, s.layout.PackByKind)
	if options.Objective == FewestAtWorst {
		for size := range rules.Count() + 1 {
			s.squares = append(s.squares, size*size)
		}
	}
	if options.State != "" {
		s.journal = newJournal(s)
	}
	s.spare = make(chan struct{}, options.Threads)
	for range options.Threads - 1 {
		s.spare <- struct{}{}
	}
	s.workers.New = func() any {
		return &worker{
			Search:  s,
			floors:  map[[2]int]*floors{},
			counter: s.layout.NewCounter(),
			renamer: symmetry.NewRenamer(rules),
		}
	}
	return s, nil
}

// Progress returns the bounds so far. They hold even if Solve was interrupted.
func (s *Search) Progress() Progress { return s.progress }

// Total returns the least total of the guesses that remain at a position.
func (s *Search) Total(ctx context.Context, p numberley.Position) (int, error) {
	total, err := s.totalBelow(ctx, p, impossible)
	if err == nil && total >= impossible {
		return 0, ErrImpossible
	}
	return total, err
}

// Guess returns a best guess for a position, the same one for any Options that
// share MaxGuesses.
func (s *Search) Guess(ctx context.Context, p numberley.Position) (numberley.Code, error) {
	total, err := s.Total(ctx, p)
	if err != nil {
		return 0, err
	}
	if len(p.Candidates) <= 2 {
		return p.Candidates[0], nil
	}
	w := s.takeWorker(ctx)
	defer s.workers.Put(w)
	n := w.node(p)
	n.fixedOrder = true
	f := w.frame(n)
	w.list(n, f, total+1)
	for _, o := range f.options {
		if guess := f.guess(o); f.group.Keeps(guess) && w.try(n, f, guess, total+1) == total {
			return guess, ctx.Err()
		}
	}
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	return 0, fmt.Errorf("no guess reaches the total %d after %q: this is a fault in the search", total, p.History)
}

// totalBelow returns a position's least total if that is below the limit, and
// otherwise a lower bound that is at least the limit.
func (s *Search) totalBelow(ctx context.Context, p numberley.Position, limit int) (int, error) {
	w := s.takeWorker(ctx)
	defer s.workers.Put(w)
	total := w.solve(w.node(p), limit)
	return total, ctx.Err()
}

// left returns the number of guesses allowed from a position on.
func (s *Search) left(p numberley.Position) int {
	if s.options.MaxGuesses == 0 {
		return unlimited
	}
	return min(s.options.MaxGuesses, unlimited) - len(p.History)
}
