package partition

import (
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/kernel"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

// forEachCase runs a check on both kernels, for many games and for numbers of
// candidates and guesses on either side of every batch and vector boundary.
func forEachCase(t *testing.T, check func(c *Counter, candidates []numberley.Code, guesses *List)) {
	t.Helper()
	rng := plain.Seeded(1)
	lengths := []int{1, 2, 3, 4, 5, 7, 15, 16, 31, 32, 33, 63, 65, 254, 255, 256, 257, 510, 511}
	for range 200 {
		rules := plain.RandomRules(rng, 1, 5000)
		draw := func(n int) []numberley.Code {
			all := rules.Secrets()
			rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			return all[:min(n, len(all))]
		}
		candidates, guesses := draw(lengths[rng.IntN(len(lengths))]), draw(lengths[rng.IntN(13)])
		for _, avx2 := range slices.Compact([]bool{false, hasAVX2()}) {
			layout := NewLayout(rules)
			layout.avx2 = avx2
			c := layout.NewCounter()
			c.Load(candidates)
			check(c, candidates, layout.Pack(new(List), guesses))
			if t.Failed() {
				t.Fatalf("with %v, avx2 %t, %d candidates", rules, avx2, len(candidates))
			}
		}
	}
}

func TestCountsMatchThePlainScorer(t *testing.T) {
	forEachCase(t, func(c *Counter, candidates []numberley.Code, guesses *List) {
		for i, guess := range guesses.Codes {
			c.Count(guesses, i/Lanes)
			sizes, candidate := c.Sizes(i)
			slices.Sort(sizes)
			if want := plain.Sizes(guess, candidates); !slices.Equal(sizes, want) || candidate != slices.Contains(candidates, guess) {
				t.Errorf("%s: sizes %v, candidate %t; want %v", guess, sizes, candidate, want)
			}
		}
	})
}

func TestCellsMatchThePlainScorer(t *testing.T) {
	forEachCase(t, func(c *Counter, candidates []numberley.Code, codes *List) {
		guess := candidates[0]
		replies := append(slices.Clone(c.Replies()), numberley.Score(guess, guess))
		for i, cell := range c.Cells(guess, codes) {
			if want := numberley.Score(codes.Codes[i], guess); replies[cell] != want {
				t.Errorf("%s against %s: %s, want %s", guess, codes.Codes[i], replies[cell], want)
			}
		}
	})
}

func TestPartsFindsExactlyTheGuessesWithEnoughCells(t *testing.T) {
	forEachCase(t, func(c *Counter, candidates []numberley.Code, guesses *List) {
		for least := 0; least < 15 && c.Narrow(); least += 3 {
			var got, want [][2]int
			for i, guess := range guesses.Codes {
				cells := len(plain.Sizes(guess, candidates))
				if slices.Contains(candidates, guess) {
					cells--
				}
				if cells >= least {
					want = append(want, [2]int{i, cells})
				}
			}
			var parts [Lanes]uint8
			for block := 0; block < guesses.Blocks(); block++ {
				var lanes uint32
				block, lanes = c.Parts(guesses, block, least, &parts)
				for lane := range Lanes {
					if lanes&(1<<lane) != 0 {
						got = append(got, [2]int{block*Lanes + lane, int(parts[lane])})
					}
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("at least %d cells: %v, want %v", least, got, want)
			}
		}
	})
}

func TestSieveKeepsEveryGuessBelowTheLimit(t *testing.T) {
	rejected := 0
	forEachCase(t, func(c *Counter, candidates []numberley.Code, guesses *List) {
		for _, scale := range []int64{1, 1 << 32} {
			cost := make([]int64, len(candidates)+1)
			for size := range cost {
				cost[size] = scale * int64(size*(size-1)/2)
			}
			c.Count(guesses, 0)
			first, _ := c.Sum(0, cost)
			var sieve Sieve
			sieve.Below(first+1, cost)
			passing := c.Passing(&sieve)
			if c.n <= maxBatch && len(c.replies) > 0 && passing != c.siftPortable(&sieve) {
				t.Errorf("the kernels pass %032b and %032b", passing, c.siftPortable(&sieve))
			}
			for lane := range min(len(guesses.Codes), Lanes) {
				if sum, _ := c.Sum(lane, cost); passing&(1<<lane) == 0 {
					rejected++
					if sum <= first {
						t.Errorf("a cost of %d was rejected at a limit of %d", sum, first+1)
					}
				}
			}
		}
	})
	if rejected == 0 {
		t.Error("the sieve rejected nothing")
	}
}

func BenchmarkCount(b *testing.B) {
	rules := numberley.BullsAndCows()
	for _, kernel := range slices.Compact([]string{"portable", kernel.Name()}) {
		b.Run(kernel, func(b *testing.B) {
			layout := NewLayout(rules)
			layout.avx2 = kernel == "avx2"
			guesses, c := layout.Pack(new(List), rules.Secrets()), layout.NewCounter()
			c.Load(guesses.Codes[:100])
			for b.Loop() {
				for block := range guesses.Blocks() {
					c.Count(guesses, block)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*100*len(guesses.Codes)), "ns/pair")
		})
	}
}
