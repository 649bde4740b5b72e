package partition

import (
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/kernel"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

// forEachCase runs a check on every kernel that this CPU has, for many games and for numbers
// of candidates and guesses on either side of every group, batch and block.
func forEachCase(t *testing.T, check func(c *Counter, candidates []numberley.Code, guesses *List)) {
	t.Helper()
	t.Log("kernels:", kernel.Available())
	rng := plain.Seeded(1)
	lengths := []int{1, 2, 3, 7, 8, 9, 16, 31, 32, 33, 63, 65, 129, 255, 256, 257, 513}
	for trial := range 150 {
		rules := plain.RandomRules(rng, 1, 5000)
		if trial <= numberley.MaxLength {
			rules = numberley.Rules{Length: max(trial, 1), Low: 14, High: 15, Repeats: true}
		}
		draw := func() []numberley.Code {
			all := rules.Secrets()
			rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			return all[:min(lengths[rng.IntN(len(lengths))], len(all))]
		}
		candidates, guesses := draw(), draw()
		if trial%2 == 0 {
			guesses = append(guesses, candidates[0])
		}
		for _, name := range kernel.Available() {
			layout := newLayout(rules, name)
			c := layout.NewCounter()
			c.Load(candidates)
			check(c, candidates, layout.Pack(new(List), guesses))
			if t.Failed() {
				t.Fatalf("with %v, the %s kernel and %d candidates", rules, name, len(candidates))
			}
		}
	}
}

func plainParts(guess numberley.Code, candidates []numberley.Code) int {
	parts := len(plain.Sizes(guess, candidates))
	if slices.Contains(candidates, guess) {
		parts--
	}
	return parts
}

func TestCountsMatchThePlainScorer(t *testing.T) {
	forEachCase(t, func(c *Counter, candidates []numberley.Code, guesses *List) {
		for i, guess := range guesses.Codes {
			if i%c.Lanes() == 0 {
				c.Count(guesses, i/c.Lanes())
			}
			sizes, candidate := c.Sizes(i % c.Lanes())
			slices.Sort(sizes)
			if want := plain.Sizes(guess, candidates); !slices.Equal(sizes, want) || candidate != slices.Contains(candidates, guess) {
				t.Errorf("%s: sizes %v, candidate %t; want %v", guess, sizes, candidate, want)
			}
		}
	})
}

func TestCellsOfMoreThanTwoBytesAreCounted(t *testing.T) {
	rules := numberley.Rules{Length: 5, High: 11, Repeats: true, LeadingZero: true}
	candidates := rules.Secrets()
	for _, name := range kernel.Available() {
		c := newLayout(rules, name).NewCounter()
		c.Load(candidates)
		c.Count(c.Pack(new(List), candidates[:1]), 0)
		sizes, _ := c.Sizes(0)
		slices.Sort(sizes)
		if want := plain.Sizes(candidates[0], candidates); !slices.Equal(sizes, want) || slices.Max(want) < 1<<16 {
			t.Errorf("%s: sizes %v, want %v", name, sizes, want)
		}
	}
}

func TestSplitMatchesThePlainSplit(t *testing.T) {
	forEachCase(t, func(c *Counter, candidates []numberley.Code, codes *List) {
		var got, want [][]numberley.Code
		for _, cell := range (numberley.Position{Candidates: codes.Codes}).Split(candidates[0]) {
			want = append(want, cell.Candidates)
		}
		for mask := range slices.Chunk(c.Split(nil, candidates[0], codes)) {
			var cell []numberley.Code
			for i := range mask.All() {
				cell = append(cell, codes.Codes[i])
			}
			if cell != nil {
				got = append(got, cell)
			}
		}
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%s splits into %v, want %v", candidates[0], got, want)
		}
	})
}

func TestPartsFindsExactlyTheGuessesWithEnoughCells(t *testing.T) {
	forEachCase(t, func(c *Counter, candidates []numberley.Code, guesses *List) {
		var parts []int
		for _, guess := range guesses.Codes {
			parts = append(parts, plainParts(guess, candidates))
		}
		for _, least := range []int{0, 3, parts[0], parts[0] + 1, 400} {
			var got, want [][2]int
			for i, cells := range parts {
				if cells >= least {
					want = append(want, [2]int{i, cells})
				}
			}
			for block := range guesses.Blocks() {
				for lane := range c.Parts(guesses, block, least).All() {
					got = append(got, [2]int{block*c.Lanes() + lane, c.PartsOf(lane)})
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("at least %d cells: %v, want %v", least, got, want)
			}
		}
		if got := c.MostParts(guesses, nil, 0, 99); got != slices.Max(parts) {
			t.Errorf("at most %d cells, want %d", got, slices.Max(parts))
		}
	})
}

func TestABlocksReachIsThatOfItsKinds(t *testing.T) {
	rng, ruledOut := plain.Seeded(2), 0
	for range 40 {
		rules := plain.RandomRules(rng, 1100, 50000)
		candidates := rules.Secrets()
		rng.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
		codes, least := candidates[:min(len(candidates), 5000)], rng.IntN(14)
		candidates = candidates[:1+rng.IntN(40)]
		for _, name := range kernel.Available() {
			c := newLayout(rules, name).NewCounter()
			guesses, most := c.PackByKind(slices.Clone(codes)), 0
			c.Load(candidates)
			want := make([]int, guesses.Blocks())
			for i, guess := range guesses.Codes {
				cells, sizes := 0, map[int]int{}
				for _, candidate := range candidates {
					common := numberley.Score(candidate, guess).Common + c.places - c.length
					if sizes[common]++; sizes[common] <= common+1 && (common < c.places || sizes[common] < c.places) {
						cells++
					}
				}
				parts := plainParts(guess, candidates)
				if most = max(most, parts); guesses.kinds == nil {
					cells = len(candidates)
				} else if cells < parts {
					t.Fatalf("%v: %s makes %d cells, and its kind at most %d", rules, guess, parts, cells)
				} else if cells < least {
					cells = 0
				}
				want[i/c.Lanes()] = max(want[i/c.Lanes()], cells)
			}
			ruledOut += len(want) - len(slices.DeleteFunc(slices.Clone(want), func(cells int) bool { return cells == 0 }))
			if got := c.Reach(guesses, least); !slices.Equal(got, want) || c.MostParts(guesses, nil, 0, 99) != most ||
				!slices.Equal(slices.Sorted(slices.Values(guesses.Codes)), slices.Sorted(slices.Values(codes))) {
				t.Fatalf("%v, the %s kernel: %v, want %v and %d cells at most", rules, name, got, want, most)
			}
		}
	}
	if ruledOut == 0 {
		t.Error("no block was ruled out")
	}
}

func TestMostPartsWithinACell(t *testing.T) {
	forEachCase(t, func(c *Counter, candidates []numberley.Code, guesses *List) {
		list := c.Pack(&List{Loadable: true}, candidates)
		for mask := range slices.Chunk(c.Split(nil, guesses.Codes[0], list)) {
			var cell []numberley.Code
			for i := range mask.All() {
				cell = append(cell, candidates[i])
			}
			if len(cell) == 0 {
				continue
			}
			want := 0
			for _, guess := range cell {
				want = max(want, plainParts(guess, cell))
			}
			c.LoadSome(list, mask)
			if got := c.MostParts(list, mask, 0, 99); got != want {
				t.Errorf("%v: at most %d cells, want %d", cell, got, want)
			}
		}
	})
}

func TestSieveKeepsEveryGuessBelowTheLimit(t *testing.T) {
	forEachCase(t, func(c *Counter, candidates []numberley.Code, guesses *List) {
		for _, scale := range []int64{1, 7, 1 << 40} {
			cost := make([]int64, len(candidates)+1)
			for size := range cost {
				cost[size] = scale * int64(size*(size-1)/2)
			}
			c.Count(guesses, 0)
			first, _ := c.Sum(0, cost)
			var sieve Sieve
			sieve.Below(first+1, cost)
			passing := slices.Collect(c.Passing(&sieve, guesses, 0).All())
			for lane := range min(len(guesses.Codes), c.Lanes()) {
				sum, _ := c.Sum(lane, cost)
				if passes := slices.Contains(passing, lane); !passes && sum <= first {
					t.Errorf("a cost of %d was rejected at a limit of %d", sum, first+1)
				} else if passes && len(candidates) <= 255 && c.Narrow() && sum > first+first/8 && largest(c, lane, cost) <= first {
					t.Errorf("a cost of %d passed at a limit of %d", sum, first+1)
				}
			}
		}
	})
}

// largest returns the cost of a guess's largest cell, which the sieve cuts off at the limit.
func largest(c *Counter, lane int, cost []int64) int64 {
	sizes, _ := c.Sizes(lane)
	return cost[slices.Max(sizes)]
}

func BenchmarkCount(b *testing.B) {
	benchmarkKernels(b, 100, func(c *Counter, guesses *List, block int) { c.Count(guesses, block) })
}

func BenchmarkParts(b *testing.B) {
	benchmarkKernels(b, 12, func(c *Counter, guesses *List, block int) { c.Parts(guesses, block, 12) })
}

func benchmarkKernels(b *testing.B, candidates int, count func(*Counter, *List, int)) {
	rules := numberley.BullsAndCows()
	for _, name := range kernel.Available() {
		b.Run(name, func(b *testing.B) {
			c := newLayout(rules, name).NewCounter()
			guesses := c.Pack(new(List), rules.Secrets())
			c.Load(guesses.Codes[:candidates])
			for b.Loop() {
				for block := range guesses.Blocks() {
					count(c, guesses, block)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*candidates*len(guesses.Codes)), "ns/pair")
		})
	}
}

func TestTheBytesOfAListIncludeItsKinds(t *testing.T) {
	rules := numberley.Numberley()
	l := NewLayout(rules)
	byKind, inOrder := l.PackByKind(rules.Secrets()), l.Pack(new(List), rules.Secrets())
	if kinds := byKind.kinds.Bytes(); kinds == 0 || byKind.Bytes() < inOrder.Bytes()+kinds {
		t.Errorf("%d bytes with kinds of %d, and %d without", byKind.Bytes(), kinds, inOrder.Bytes())
	}
}
