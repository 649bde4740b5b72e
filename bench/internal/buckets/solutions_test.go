package buckets

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

func TestTheClosedFormEqualsTheSearch(t *testing.T) {
	check := func(p buckets.Problem, searched Solution) {
		calculated := Calculate(p)
		for _, s := range []Solution{searched, calculated} {
			slices.SortFunc(s.Endings, func(a, b buckets.Levels) int { return slices.Compare(a[:], b[:]) })
		}
		if fmt.Sprint(searched) != fmt.Sprint(calculated) {
			t.Fatalf("%v: searched %v, calculated %v", p, searched, calculated)
		}
	}
	for i := range int64(3 * 30 * 30) {
		p := buckets.Problem{One: 1 + i/90, Two: 1 + i/3%30, Start: buckets.Bucket(i % 3)}
		for goal, s := range searchGoals(p, 1, 32) {
			p.Goal = int64(goal + 1)
			check(p, s)
		}
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 12 {
		p := buckets.Problem{One: 1 + rng.Int64N(searchedSize), Two: 1 + rng.Int64N(searchedSize), Goal: 1 + rng.Int64N(searchedSize/2)}
		check(p, searchGoals(p, p.Goal, p.Goal)[0])
	}
}
