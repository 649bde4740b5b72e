package bench

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"sync"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

const (
	maxPairDisks = 7
	maxMoves     = 1 << 32 // the most that the referee plays for one workload
)

// Hanoi is the workload of one tower or, with Pairs, of every position to every
// position on three pegs.
type Hanoi struct {
	Disks, Pegs int
	Pairs       bool
}

// Puzzle implements Workload.
func (Hanoi) Puzzle() string { return results.Hanoi }

// Params implements Workload.
func (w Hanoi) Params() results.Params {
	return results.Params{Disks: w.Disks, Pegs: w.Pegs, Pairs: w.Pairs}
}

// Label implements Workload.
func (w Hanoi) Label() string {
	if w.Pairs {
		return fmt.Sprintf("pairs,disks=%d", w.Disks)
	}
	return fmt.Sprintf("disks=%d,pegs=%d", w.Disks, w.Pegs)
}

// Validate implements Workload.
func (w Hanoi) Validate() error {
	switch _, err := hanoi.Tower(w.Disks, w.Pegs); {
	case err != nil:
		return err
	case w.Pairs && w.Pegs != 3:
		return fmt.Errorf("all pairs of positions are run on 3 pegs, not %d", w.Pegs)
	case w.Pairs && w.Disks > maxPairDisks:
		return fmt.Errorf("%d disks make %.3g pairs of positions, and the limit is %d disks: use `solve hanoi --from --to` for single pairs",
			w.Disks, math.Pow(9, float64(w.Disks)), maxPairDisks)
	}
	return nil
}

// hanoiInstances numbers the problems of a workload and knows their least moves.
type hanoiInstances struct {
	count   int64
	problem func(i int64) hanoi.Problem
	least   func(i int64) int64
	total   func() *big.Int
}

func (w Hanoi) instances() hanoiInstances {
	if !w.Pairs {
		tower, _ := hanoi.Tower(w.Disks, w.Pegs)
		least := leastMoves(w.Disks, w.Pegs)
		return hanoiInstances{
			count:   1,
			problem: func(int64) hanoi.Problem { return tower },
			least:   func(int64) int64 { return least.Int64() },
			total:   func() *big.Int { return least },
		}
	}
	positions := allPositions(w.Disks)
	n := int64(len(positions))
	distances := sync.OnceValue(func() []uint8 { return allDistances(positions) })
	return hanoiInstances{
		count:   n * n,
		problem: func(i int64) hanoi.Problem { return hanoi.Problem{Pegs: 3, From: positions[i/n], To: positions[i%n]} },
		least:   func(i int64) int64 { return int64(distances()[i]) },
		total: func() *big.Int {
			var total int64
			for _, d := range distances() {
				total += int64(d)
			}
			return big.NewInt(total)
		},
	}
}

func (w Hanoi) jobs(lineup Lineup, chosen selection) []Job {
	instances := w.instances()
	// The last source and the first target are far apart, but no classic tower.
	typical := instances.problem(instances.count - int64(math.Sqrt(float64(instances.count))))
	var jobs []Job
	for _, s := range lineup.Hanoi {
		kinds := s.Suits
		if chosen.names(s.Name) {
			kinds |= s.Also
		}
		if !chosen.admits(s.Name) || kinds&typical.Kind() == 0 {
			continue
		}
		job := w.job(s, instances)
		least, _ := leastMoves(w.Disks, w.Pegs).Float64()
		const instead = "`solve hanoi N --summary` counts the moves, and --move K gives any one"
		switch {
		case least > maxMoves:
			job.skip("%.3g moves are past the limit of %d; %s", least, maxMoves, instead)
		case s.Estimate == nil:
		case s.Estimate(typical) > s.Limit:
			job.skip("about %.3g steps are past its limit of %.3g; use fewer disks or another strategy", s.Estimate(typical), s.Limit)
		case s.Estimate(typical)*float64(instances.count) > maxMoves:
			job.skip("about %.3g steps in all are past the limit of %d; use fewer disks", s.Estimate(typical)*float64(instances.count), maxMoves)
		}
		jobs = append(jobs, job)
	}
	return jobs
}

func (w Hanoi) job(s hanoi.Strategy, instances hanoiInstances) Job {
	job := newJob(w, s.Name, instances.count)
	job.exhaustive = s.Exhaustive
	job.referee = func(ctx context.Context, t *trial) error { return refereeHanoi(ctx, t, s, instances) }
	job.optimum = func() (proved, presumed *big.Int) {
		if w.Pegs > 4 {
			return nil, instances.total()
		}
		return instances.total(), nil
	}
	job.describe = func(t *trial) (instance, command string) {
		p := instances.problem(t.at.Load())
		args := []string{"puzzlelab", "solve", results.Hanoi, strconv.Itoa(w.Disks)}
		instance = fmt.Sprintf("%s on %d pegs", words.Count(w.Disks, "disk"), w.Pegs)
		if w.Pairs {
			instance, args = fmt.Sprintf("%s to %s", p.From, p.To), append(args, "--from", string(p.From), "--to", string(p.To))
		} else if w.Pegs != 3 {
			args = append(args, "--pegs", strconv.Itoa(w.Pegs))
		}
		return instance, words.Shell(append(args, t.flags(s.Name)...)...)
	}
	return job
}
