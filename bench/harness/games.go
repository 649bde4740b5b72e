package harness

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/program"
)

// A player is given up when its first games all fail, or when it has wasted too much time.
const (
	failuresInARow = 40
	timeoutWeight  = 5 // failures that a time-out counts as, being so much slower
	timeoutBudget  = 5 * time.Minute
)

// mostAtOnce keeps the files that the games have open within what any system allows.
const mostAtOnce = 100

// A gameRecord counts how the games of a trial have ended.
type gameRecord struct {
	mu       sync.Mutex
	started  int
	passed   int64
	failures map[results.Status]int64
	givenUp  string

	first    error // the failure on the lowest instance
	firstAt  int
	weight   int // of the failures
	timedOut time.Duration
}

// PlayEach has a player play each of some instances once, as many at a time as the run
// has threads, and on the clock. The order is random and not seeded, so that it tells a
// player nothing. It goes on after a failed game; the entry gets the counts.
//
// It returns the lowest instance that failed, and its failure.
func (t *Trial) PlayEach(ctx context.Context, instances int, play func(instance int) error) (failed int, err error) {
	record, order := &gameRecord{failures: map[results.Status]int64{}}, rand.Perm(instances)
	t.games.Store(record)
	t.Threads = min(t.cores, instances, mostAtOnce)
	next := func() (int, bool) {
		record.mu.Lock()
		defer record.mu.Unlock()
		if record.started == instances || record.givenUp != "" || ctx.Err() != nil {
			return 0, false
		}
		record.started++
		return order[record.started-1], true
	}
	var threads sync.WaitGroup
	t.Clock.Start()
	for thread := range t.Threads {
		threads.Go(func() {
			defer program.KeepToCore(thread, t.Threads)()
			for i, ok := next(); ok; i, ok = next() {
				began := time.Now()
				if err := play(i); ctx.Err() == nil {
					t.Done(record.add(i, err, time.Since(began)), int64(instances))
				}
			}
		})
	}
	threads.Wait()
	t.Clock.Stop()
	if record.started == instances {
		record.givenUp = ""
	}
	if record.first == nil {
		return 0, ctx.Err()
	}
	return record.firstAt, record.first
}

// add counts a game, and returns how many have been counted.
func (r *gameRecord) add(instance int, err error, took time.Duration) (games int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		r.passed++
	} else {
		status := asFault(err).Status
		r.failures[status]++
		r.weight++
		if status == results.Timeout {
			r.weight, r.timedOut = r.weight+timeoutWeight-1, r.timedOut+took
		}
		if r.first == nil || instance < r.firstAt {
			r.first, r.firstAt = err, instance
		}
	}
	games = r.passed
	for _, count := range r.failures {
		games += count
	}
	if r.passed == 0 && r.weight >= failuresInARow {
		r.givenUp = fmt.Sprintf("it failed its first %d games", games)
	} else if r.timedOut > timeoutBudget {
		r.givenUp = fmt.Sprintf("its time-outs had taken more than %v after %d games", timeoutBudget, games)
	}
	return games
}

// countGames puts a player's counts into its entry. A referee that did not call PlayEach
// posed the workload as one game.
func (t *Trial) countGames(e *results.Entry) {
	e.Passed, e.Failures, e.Dialogue = new(int64), map[results.Status]int64{}, t.dialogue
	switch record := t.games.Load(); {
	case record != nil:
		record.mu.Lock()
		defer record.mu.Unlock()
		*e.Passed, e.GivenUp = record.passed, record.givenUp
		maps.Copy(e.Failures, record.failures)
	case e.Status == results.OK:
		*e.Passed = e.Instances
	default:
		e.Failures[e.Status] = 1
	}
}
