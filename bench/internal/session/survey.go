package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/outside"
)

const (
	surveyOutput = 64 << 10    // for one trial instance
	leastTrial   = time.Second // the shortest time for one
	mostErrors   = 4           // after which a way that has given no answer is left
)

// Survey chooses how to pose instances that take one turn. For each way it collects the outputs on some trial
// instances, the last first, with "" where there is none. From those, read completes the dialogue and gives it a
// merit. Survey returns the best, the earliest of equals, and looks no further once one is good enough.
func Survey(ctx context.Context, ways []outside.Dialogue, instances int, run func(Setup, int) (string, error),
	read func(d *outside.Dialogue, outputs []string) (merit int, enough bool)) (best outside.Dialogue) {
	most, limit := -1, time.Duration(0) // the first trial has the full time
	seen := map[string]bool{}
ways:
	for i, way := range ways {
		outputs, answered := make([]string, instances), false
		for n := instances - 1; n >= 0 && ctx.Err() == nil; n-- {
			began := time.Now()
			output, err := run(Setup{Dialogue: way, Timeout: limit, Output: surveyOutput - gameMiB<<20}, n)
			if limit = max(limit, leastTrial); !errors.Is(err, errLimit) && !Overran(err) {
				outputs[n], limit = output[:min(len(output), surveyOutput)], max(limit, 4*time.Since(began))
			} else if i > 0 && !answered {
				break // a wrong way often starts an endless loop
			}
			if n == instances-1 && err == nil { // a way that only spaces the same values differently is no news
				told := fmt.Sprint(strings.Count(*cmp.Or(way.Intro, new("")), "{"), len(way.Arguments), output)
				if seen[told] {
					continue ways
				}
				seen[told] = true
			}
			if answered = answered || err == nil; !answered && instances-n == mostErrors {
				break
			}
		}
		merit, enough := read(&way, outputs)
		if merit > most {
			best, most = way, merit
		}
		if enough || ctx.Err() != nil {
			break
		}
	}
	return best
}

// Output plays a game of one turn, and returns all that the player prints. It is starved if it waited for more
// than the intro before it printed the rest.
func (p *Player) Output(ctx context.Context, setup Setup) (output string, starved bool, err error) {
	setup.Timeout = min(setup.Timeout, p.timeout())
	err = p.Play(ctx, setup, func(s *Session) error {
		early, err := s.Await(ctx, func(string) bool { return true })
		if output = early; err != nil {
			return err
		}
		waited := s.SeemedToWait()
		late, err := s.Finish(ctx)
		output, starved = early+late, waited && strings.ContainsAny(late, "0123456789")
		if s.crash() != "" {
			return cmp.Or(err, ErrEnded)
		}
		return err
	})
	return output, starved, err
}
