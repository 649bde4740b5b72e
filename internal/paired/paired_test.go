package paired

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// simulate tests a growth on a machine with noise, outliers and slow spells, on which a sample takes a second.
func simulate(t *testing.T, seed uint64, growth, noise, threshold float64) (Outcome, string) {
	t.Helper()
	rng, spell, taken := rand.New(rand.NewPCG(seed, 7)), 0.0, 0
	c := &Case{Take: func(side int) ([]float64, error) {
		taken++
		if rng.IntN(40) == 0 {
			spell = 0.4 - spell
		}
		ns := 1e9 * math.Exp(noise*rng.NormFloat64()+spell) * (1 + float64(side)*growth/100)
		if rng.IntN(25) == 0 {
			ns *= 2
		}
		return []float64{ns}, nil
	}}
	test := Test{
		Figures: []Figure{Time("time", threshold)}, LeastPairs: 10,
		Budget: 400 * time.Second, Elapsed: func() time.Duration { return time.Duration(taken) * time.Second },
	}
	if err := test.Run([]*Case{c}); err != nil {
		t.Fatal(err)
	}
	return c.Outcomes[0], test.Reach([]*Case{c})
}

func TestVerdictsNearTheThreshold(t *testing.T) {
	const runs = 300
	for _, c := range []struct {
		growth, noise, threshold float64
		least, most              int // runs that fail
	}{
		{0, 0.05, 10, 0, 0}, {5, 0.05, 10, 0, 3}, {15, 0.05, 10, 270, runs}, {20, 0.05, 10, 295, runs},
		{0, 0.03, 3, 0, 1}, {8, 0.03, 3, 290, runs}, {-30, 0.05, 10, 0, 0},
		{0, 0.3, 0, 0, 6}, // with no threshold to help, 200 looks still raise few alarms
	} {
		failed, missed := 0, 0
		for seed := range uint64(runs) {
			o, _ := simulate(t, seed, c.growth, c.noise, c.threshold)
			if o.Grew {
				failed++
			}
			if o.High < c.growth {
				missed++
			}
		}
		if failed < c.least || failed > c.most || missed > runs/20 {
			t.Errorf("%+v: %d runs fail, and in %d the growth is above its bound", c, failed, missed)
		}
	}
}

func TestAQuietMachineIsQuickAndANoisyOneSaysSo(t *testing.T) {
	if o, reach := simulate(t, 1, 0, 0.01, 10); o.Pairs > 15 || strings.Contains(reach, "ran out") {
		t.Error(o.Pairs, reach)
	}
	if o, reach := simulate(t, 1, 0, 0.8, 3); o.Pairs != 200 || o.High < 6 || !strings.Contains(reach, "ran out") {
		t.Error(o.Pairs, o, reach)
	}
}
