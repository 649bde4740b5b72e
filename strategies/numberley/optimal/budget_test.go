package optimal

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

// plainBeam returns the least total with only the guesses that a beam allows.
func plainBeam(t *testing.T, s *Search, b *beam, p numberley.Position) int {
	if len(p.Candidates) <= exactSet {
		total, err := s.Total(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		return total
	}
	byEstimate := map[int64][]numberley.Code{}
	for _, guess := range plain.Guesses(p) {
		var estimate int64
		for _, size := range plain.Sizes(guess, p.Candidates) {
			estimate += b.estimates[size]
		}
		if slices.Contains(p.Candidates, guess) {
			estimate -= b.estimates[1] // the winning cell costs nothing
		}
		byEstimate[estimate] = append(byEstimate[estimate], guess)
	}
	least, estimates := plain.Impossible, slices.Sorted(maps.Keys(byEstimate))
	for _, estimate := range estimates[:min(b.widthFor(len(p.Candidates)), len(estimates))] {
		for _, guess := range byEstimate[estimate] {
			total := len(p.Candidates)
			for _, cell := range p.Split(guess) {
				if len(cell.Candidates) == len(p.Candidates) {
					total = plain.Impossible
				} else {
					total += plainBeam(t, s, b, cell)
				}
			}
			least = min(least, total)
		}
	}
	return least
}

func TestTheBeamEqualsItsPlainTwin(t *testing.T) {
	rng := plain.Seeded(12)
	for tried := 0; tried < trials(30); {
		p := plain.RandomPosition(rng, plain.RandomRules(rng, 200, 1300))
		if len(p.Candidates) <= exactSet || len(p.Candidates) > 120 || p.Rules.Length < 3 || len(p.History) == 0 {
			continue
		}
		tried++
		s, b := newSearch(t, p.Rules, Options{}), newBeam(int(p.Rules.Count()))
		b.width = []int{1, 2, 9}[tried%3]
		want := plainBeam(t, s, b, p)
		s.beam = b
		if _, got, err := s.playOut(t.Context(), s, p); got != want {
			t.Errorf("%v after %q at width %d: %d (%v), want %d", p.Rules, p.History, b.width, got, err, want)
		}
	}
}

func TestAWiderBeamGainsAndLeavesTheProofSound(t *testing.T) {
	rules, dir := numberley.Mastermind(), t.TempDir()
	s, b := newSearch(t, rules, Options{State: dir, First: numberley.NewCode(1, 1, 2, 3)}), newBeam(int(rules.Count()))
	openings, _ := s.openings(t.Context())
	var totals []int
	for _, b.width = range []int{1, 200} {
		if err := s.widen(t.Context(), b, openings, openings[0]); err != nil {
			t.Fatal(err)
		}
		total, _ := replay(rules.Start(), openings[0].tree())
		totals = append(totals, total)
	}
	if totals[0] <= totals[1] || totals[1] != 5625 {
		t.Errorf("the beams find %v", totals)
	}
	resumed := newSearch(t, rules, Options{State: dir})
	if _, _ = resumed.openings(t.Context()); resumed.Progress().Upper != 5625 {
		t.Errorf("a rerun starts from %+v", resumed.Progress())
	}
	if tree, err := s.Solve(t.Context()); err != nil || !sameTree(rules, tree, solve(t, rules, Options{})) {
		t.Errorf("another tree after the beam, or the error %v", err)
	}
}

func TestABudgetGivesAWholeStrategyAndTrueBoundsWheneverItEnds(t *testing.T) {
	rules := numberley.Mastermind()
	for _, reports := range []int{0, 1, 20, 100, 300, 1 << 30} {
		ctx, cancel := context.WithCancel(t.Context())
		if reports == 0 {
			cancel()
		}
		seen := 0
		s := newSearch(t, rules, Options{Bound: lowest(), Progress: func(Progress) {
			if seen++; seen == reports {
				cancel()
			}
		}})
		tree, err := s.Improve(ctx, time.Hour)
		cancel()
		if err != nil {
			t.Fatal(err)
		}
		total, _ := replay(rules.Start(), tree)
		if p := s.Progress(); p.Upper != total || p.Lower > 5625 || p.Lower < 4000 || reports == 1<<30 && p.Lower != total {
			t.Errorf("after %d reports: total %d, %+v", reports, total, p)
		}
	}
}

func TestABudgetUnderALimitOnGuesses(t *testing.T) {
	rules := numberley.Mastermind()
	if _, err := newSearch(t, rules, Options{MaxGuesses: 4}).Improve(t.Context(), time.Hour); !errors.Is(err, ErrImpossible) {
		t.Errorf("within 4: %v", err)
	}
	if tree, err := newSearch(t, rules, Options{MaxGuesses: 5}).Improve(t.Context(), 0); tree != nil || err == nil || errors.Is(err, ErrImpossible) {
		t.Errorf("within 5, in no time: %v", err)
	}
}

func TestTheShortestBudgetGivesWhatWasSaved(t *testing.T) {
	rules, dir := numberley.Mastermind(), t.TempDir()
	solve(t, rules, Options{State: dir})
	s := newSearch(t, rules, Options{State: dir})
	if _, err := s.Improve(t.Context(), 0); err != nil || s.Progress().Upper != 5625 || s.Progress().Lower != 5625 {
		t.Errorf("%+v, %v", s.Progress(), err)
	}
}

func TestABudgetKeepsItsResultIfItsFolderGoes(t *testing.T) {
	dir, warnings := filepath.Join(t.TempDir(), "state"), ""
	s := newSearch(t, numberley.Mastermind(), Options{
		State: dir, Bound: lowest(), Warn: func(message string) { warnings += message },
		Progress: func(Progress) {
			_ = os.RemoveAll(dir)
			_ = os.WriteFile(dir, nil, 0o666)
		},
	})
	if tree, err := s.Improve(t.Context(), time.Hour); tree == nil || err != nil || !strings.Contains(warnings, "cannot be saved") {
		t.Errorf("no tree, or the error %v, with the warnings %q", err, warnings)
	}
}

func TestAShorterBudgetDoesNoWorseThanTheOneBefore(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	middle := numberley.GuesserFunc(func(p numberley.Position) numberley.Code { return p.Candidates[len(p.Candidates)/2] })
	options := Options{State: t.TempDir(), Bound: middle, Progress: func(Progress) { stop() }}
	first, second := newSearch(t, numberley.Mastermind(), options), newSearch(t, numberley.Mastermind(), options)
	_, firstErr := first.Improve(ctx, time.Hour)
	_, secondErr := second.Improve(ctx, time.Hour)
	if firstErr != nil || secondErr != nil || second.Progress().Upper != first.Progress().Upper {
		t.Errorf("%+v (%v), and then %+v (%v)", first.Progress(), firstErr, second.Progress(), secondErr)
	}
}
