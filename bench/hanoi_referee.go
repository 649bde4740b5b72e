package bench

import (
	"context"
	"hash/crc32"
	"math"
	"strings"
	"time"
	"unsafe"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// detailMoves is the longest solution that a results document keeps.
const detailMoves = 31

// refereeHanoi plays every move of every solution as it streams in.
func refereeHanoi(ctx context.Context, t *trial, s hanoi.Strategy, instances hanoiInstances) error {
	t.Threads = 1
	solver, err := hire(ctx, t, s.New)
	if err != nil {
		return err
	}
	tally, stream, game := newTally(), new(hanoi.Stream), new(hanoiGame)
	var sample []hanoi.Move
	if t.Detail && instances.count == 1 {
		sample = make([]hanoi.Move, 0, detailMoves)
	}
	read := func(moves []hanoi.Move) error {
		defer t.watch.discount(time.Now())
		sample = append(sample, moves[:min(len(moves), cap(sample)-len(sample))]...)
		return game.play(moves)
	}

	var longer int64
	games := make([]hanoiGame, min(instances.count, 4096))
	for start := int64(0); start < instances.count; start += int64(len(games)) {
		games = games[:min(int64(len(games)), instances.count-start)]
		for i := range games {
			games[i] = newHanoiGame(instances.problem(start+int64(i)), instances.least(start+int64(i)))
		}
		t.watch.start()
		for i := range games {
			game = &games[i]
			t.at.Store(start + int64(i))
			if err := stream.Run(ctx, solver, game.problem, read); err != nil {
				return err
			}
			if !game.finished() {
				return game.unfinished()
			}
		}
		t.watch.stop()
		for _, g := range games {
			tally.solved(g.moves)
			tally.note(uint64(g.moves), uint64(g.checksum[0])<<32|uint64(g.checksum[1]))
			if g.moves > g.least {
				longer++
			}
		}
		t.progress(start + int64(len(games)))
	}
	t.score = tally.score()
	t.score.Longer = longer
	if len(sample) > 0 && game.moves <= detailMoves {
		names := make([]string, len(sample))
		for i, m := range sample {
			names[i] = m.String()
		}
		t.detail = &results.Detail{Moves: strings.Join(names, " ")}
	}
	return nil
}

// A hanoiGame checks one solution.
type hanoiGame struct {
	problem      hanoi.Problem
	least, limit int64
	moves        int64
	checksum     [2]uint32 // two different CRCs of the moves, which keep up with any solver
	castagnoli   *crc32.Table

	// The disks are on one of these.
	board      hanoi.Board
	bits, goal bitPegs
}

func newHanoiGame(p hanoi.Problem, least int64) hanoiGame {
	// A solution longer than the number of positions goes round in circles. A tall
	// tower has too many to wait for, so there it gets a generous multiple of the least.
	limit := min(math.Pow(float64(p.Pegs), float64(p.Disks())), max(16*float64(least), 1<<28), 1<<62)
	g := hanoiGame{problem: p, least: least, limit: int64(limit) + 1000, castagnoli: crc32.MakeTable(crc32.Castagnoli)}
	if p.Pegs == 3 && p.Disks() <= 64 {
		g.bits, g.goal = newBitPegs(p.From), newBitPegs(p.To)
	} else {
		g.board = hanoi.NewBoard(p)
	}
	return g
}

func (g *hanoiGame) play(moves []hanoi.Move) error {
	bytes := unsafe.Slice((*byte)(unsafe.SliceData(moves)), len(moves))
	g.checksum = [2]uint32{crc32.Update(g.checksum[0], g.castagnoli, bytes), crc32.Update(g.checksum[1], crc32.IEEETable, bytes)}
	if g.board == nil {
		legal := g.bits.play(moves)
		if g.moves, moves = g.moves+int64(legal), moves[legal:]; len(moves) > 0 {
			g.board = hanoi.NewBoard(hanoi.Problem{Pegs: 3, From: g.position()}) // to say what is wrong
		}
	}
	for _, m := range moves {
		if _, err := g.step(m); err != nil {
			return err
		}
	}
	return g.checkLength()
}

// step plays one move on the plain board.
func (g *hanoiGame) step(m hanoi.Move) (disk int, err error) {
	if disk, err = g.board.Play(m); err != nil {
		return 0, faultf(results.Illegal, "move %d, %s, in the position %s: %v", g.moves+1, m, g.position(), err)
	}
	g.moves++
	return disk, nil
}

func (g *hanoiGame) checkLength() error {
	if g.moves > g.limit {
		return faultf(results.Endless, "still moving after %d moves", g.limit)
	}
	return nil
}

func (g *hanoiGame) position() hanoi.Position {
	if g.board != nil {
		return g.board.Position()
	}
	return g.bits.position(g.problem.Disks())
}

func (g *hanoiGame) finished() bool {
	if g.board != nil {
		return g.board.Position() == g.problem.To
	}
	return g.bits == g.goal
}

func (g *hanoiGame) unfinished() error {
	return faultf(results.Wrong, "it stops after %s in the position %s, not %s", words.Count(g.moves, "move"), g.position(), g.problem.To)
}

// PlayHanoi has a solver solve one problem, and calls each with every move, the disk
// that moved and the board after it. A verdict against the solver is a *Fault; an
// error from each ends the game and is returned as it is.
func PlayHanoi(ctx context.Context, s hanoi.Strategy, p hanoi.Problem, options Options, each func(m hanoi.Move, disk int, board hanoi.Board) error) error {
	if err := p.Validate(); err != nil {
		return err
	}
	least := int64(math.MaxInt64)
	if tower := leastMoves(p.Disks(), p.Pegs); tower.IsInt64() {
		least = tower.Int64()
	}
	game := newHanoiGame(p, least)
	game.board = hanoi.NewBoard(p)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	err := newTrial(options).verdict(ctx, func(ctx context.Context, t *trial) error {
		solver, err := hire(ctx, t, s.New)
		if err != nil {
			return err
		}
		err = new(hanoi.Stream).Run(ctx, solver, p, func(moves []hanoi.Move) error {
			for _, m := range moves {
				disk, err := game.step(m)
				if err != nil {
					return err
				}
				if err := each(m, disk, game.board); err != nil {
					stop(err)
					return err
				}
			}
			return game.checkLength()
		})
		if err == nil && !game.finished() {
			return game.unfinished()
		}
		return err
	})
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
