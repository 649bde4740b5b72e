package session

import (
	"context"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/process"
)

// A kept is a player that waits at its first read from one workload to the next, where each is a single game.
type kept struct {
	launcher  *process.Launcher
	session   *Session
	wall, cpu time.Duration // that it took to start
	games     int
}

// Close implements io.Closer.
func (k *kept) Close() error {
	if k.session != nil {
		k.session.close(false)
	}
	k.launcher.Close()
	return nil
}

// checkEvery says how many games on copies there are for each that is also played fresh.
const checkEvery = 8

// PlayOne is Play for the only game of a workload, which has one turn. If the player has several workloads, it
// uses a copy of a kept process. The turn returns the answer in short.
func (p *Player) PlayOne(ctx context.Context, setup Setup, turn func(*Session) (string, error)) error {
	var answer string
	fresh := func() error {
		return p.Play(ctx, setup, func(s *Session) (err error) {
			answer, err = turn(s)
			return err
		})
	}
	// Only a fresh process shows its peak memory.
	if !process.CanFork || p.Fresh || p.Measured || p.Unbranched || p.Workloads < 2 || p.takesInstanceAsArgument(setup) {
		return fresh()
	}
	k, s, err := p.copyOfKept(ctx, setup)
	if err != nil {
		return p.dropKept(ctx, err, fresh)
	}
	began := time.Now()
	s.Send(setup.intro())
	copied, failure := turn(s)
	wall, cpu, confined, crashed := time.Since(began), s.process.CPU(), s.confined(), s.lateCrash() != ""
	s.close(false)
	k.session.process.Resume()
	k.games++
	switch {
	case confined != nil:
		return p.dropKept(ctx, confined, fresh)
	case failure != nil || crashed || k.games%checkEvery == 1:
		began = time.Now()
		err = fresh()
		if copied != answer || (err == nil) != (failure == nil) {
			return p.dropKept(ctx, errCopyDiffers, func() error { return err })
		}
		p.usage.Wall = time.Since(began)
	default:
		p.usage.Wall, p.usage.CPU = k.wall+wall, k.cpu+cpu
		p.log(s.transcript)
	}
	p.usage.Branched = true
	return err
}

// copyOfKept returns a copy of the kept process, which it starts if need be.
func (p *Player) copyOfKept(ctx context.Context, setup Setup) (*kept, *Session, error) {
	k, _ := p.origin.Kept.(*kept)
	if k == nil {
		launcher, err := p.find(ctx)
		if err != nil {
			return nil, nil, err
		}
		k = &kept{launcher: launcher}
		p.origin.Kept = k
		began := time.Now()
		if k.session, err = p.open(launcher, setup); err == nil {
			err = k.session.awaitFirstRead(ctx)
		}
		if err != nil {
			return nil, nil, err
		}
		k.wall, k.cpu = time.Since(began), k.session.process.CPU()
	}
	s, err := k.session.Fork()
	if err == nil {
		s.room, s.measured = gameMiB<<20+setup.Output, false
	}
	return k, s, err
}

// dropKept ends the kept process for good, and then returns how the game goes without it.
func (p *Player) dropKept(ctx context.Context, reason error, fresh func() error) error {
	p.origin.Release()
	if ctx.Err() == nil {
		p.fallBack(reason)
	}
	return fresh()
}
