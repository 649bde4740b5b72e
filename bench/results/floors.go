package results

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// CheckFloors returns an error if one of an entry's figures is better than any strategy can
// be, by its puzzle's rules or its own optimum. It does not compare the figures with each other.
func (e *Entry) CheckFloors() error {
	if e.Status != OK {
		return nil
	}
	floor := e.floorByRules()
	if e.Optimum != nil && e.Optimum.Cmp(floor) < 0 {
		return fmt.Errorf("it has an optimum of %v, which no strategy can reach", e.Optimum)
	}
	for _, known := range []*big.Int{e.Optimum, e.LowerBound} {
		if known != nil && known.Cmp(floor) > 0 {
			floor = known
		}
	}
	totals := append(lists.Map(e.Seeds, func(s SeedTotal) *big.Int { return big.NewInt(s.Total) }), e.Total)
	switch least := slices.MinFunc(totals, (*big.Int).Cmp); {
	case least.Cmp(floor) < 0:
		return fmt.Errorf("it has a total of %.40s, which no strategy can reach: the least is %v or more",
			least.String(), floor)
	case e.Worst.Sign() < 0 || new(big.Int).Mul(e.Worst, big.NewInt(max(e.Solved, e.Instances))).Cmp(floor) < 0:
		return fmt.Errorf("it has a worst case of %.40s, which no strategy can reach", e.Worst.String())
	}
	return nil
}

// floorByRules returns a total that no strategy can be below, whatever the file says.
func (e *Entry) floorByRules() *big.Int {
	switch p := e.Params; {
	case e.Puzzle == Numberley && p.Sample == 0 && e.NotRepeatable == "":
		return big.NewInt(leastGuesses(e.Instances, p.Rules.Length))
	case e.Puzzle == Numberley || e.Puzzle == Buckets:
		return big.NewInt(max(e.Solved, 0))
	case e.Puzzle != Hanoi || p.Pairs:
		return new(big.Int)
	case p.Pegs == 3:
		return new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), uint(p.Disks)), big.NewInt(1))
	default: // every disk but the largest must move twice
		return big.NewInt(2*int64(p.Disks) - 1)
	}
}

// leastGuesses counts on one secret being found with the first guess, one for each reply
// with the second, and so on.
func leastGuesses(secrets int64, length int) (total int64) {
	places := int64(min(length, 15))
	for found := int64(1); secrets > 0; secrets, found = secrets-found, found*(places+1)*(places+2)/2 {
		total += secrets
	}
	return total
}
