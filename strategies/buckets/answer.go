package buckets

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"strconv"
)

// A Solver finds the fewest actions for a valid problem.
type Solver interface {
	Solve(ctx context.Context, p Problem) (Answer, error)
}

// A Stepper is a Solver that can also list the actions of its answer.
type Stepper interface {
	Solver
	// Steps yields nothing for an impossible goal, and stops when the context ends.
	Steps(ctx context.Context, p Problem) iter.Seq[Action]
}

// An Answer says how a shortest solution ends. The zero Answer says "impossible".
type Answer struct {
	Possible bool
	Bucket   Bucket // the one that holds the goal
	Other    int64  // litres in the other
	Actions  Count
}

// String returns the answer as in "4 one 5", or "impossible".
func (a Answer) String() string {
	if !a.Possible {
		return "impossible"
	}
	return fmt.Sprintf("%s %s %d", a.Actions, a.Bucket, a.Other)
}

// A Count is a number of actions: High·2⁶⁴ + Low. With sizes near 2⁶³ it can pass
// 64 bits.
type Count struct{ High, Low uint64 }

// CountOf returns a number that is not negative and fits 128 bits as a Count.
func CountOf(n *big.Int) Count {
	high, low := new(big.Int).QuoRem(n, new(big.Int).Lsh(big.NewInt(1), 64), new(big.Int))
	return Count{high.Uint64(), low.Uint64()}
}

// Big returns the count as a big integer.
func (c Count) Big() *big.Int {
	n := new(big.Int).SetUint64(c.High)
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(c.Low))
}

// Less reports whether the count is below another.
func (c Count) Less(other Count) bool {
	return c.High < other.High || c.High == other.High && c.Low < other.Low
}

// String returns the count in decimal.
func (c Count) String() string {
	if c.High == 0 {
		return strconv.FormatUint(c.Low, 10)
	}
	return c.Big().String()
}

// solved returns the answer for a goal reached in the starting bucket or the other.
func (p Problem) solved(actions Count, start, other int64) Answer {
	if other == p.Goal && start != p.Goal {
		return Answer{true, p.Start.Other(), start, actions}
	}
	return Answer{true, p.Start, other, actions}
}
